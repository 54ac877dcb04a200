# Image 1.12 of "Ray Tracing in One Weekend": a Lambertian sphere on the ground, with gamma.
# With a gamma of 1 it is image 1.10.

(Settings (size 400 225) (integrator path) (samples 100) (depth 50) (gamma 2))

(Material grey (color .5 .5 .5) (kd 1))

(Sphere ball (radius .5) (material grey))
(Sphere ground (radius 100) (material grey))

(Light sky (type environment) (below 1 1 1) (above .5 .7 1))
(Camera view (fov 90) (clip .001))

(G scene
  (I camera view)
  (I sky sky)
  (I ball ball (T 0 0 -1))
  (I ground ground (T 0 -100.5 -1)))

(Render scene)
