# Image 1.19 of "Ray Tracing in One Weekend": two spheres that just fill a view of 90 degrees.

(Settings (size 400 225) (integrator path) (samples 100) (depth 50) (gamma 2))

(Material blue (color 0 0 1) (kd 1))
(Material red (color 1 0 0) (kd 1))

(Sphere left (radius .707) (material blue))
(Sphere right (radius .707) (material red))

(Light sky (type environment) (below 1 1 1) (above .5 .7 1))
(Camera view (fov 90) (clip .001))

(G scene
  (I camera view)
  (I sky sky)
  (I left left (T -.707 0 -1))
  (I right right (T .707 0 -1)))

(Render scene)
