# Image 1.22 of "Ray Tracing in One Weekend": depth of field.
# SCD's roughness spreads a ray over a square, so it only resembles the book's fuzz.

(Settings (size 400 225) (integrator path) (samples 100) (depth 50) (gamma 2))

(Material grass (color .8 .8 0) (kd 1))
(Material blue (color .1 .2 .5) (kd 1))
(Material glass (kt 1) (ktn 1.5) (fresnel dielectric))
(Material gold (kr 1) (mirrorcolor .8 .6 .2) (roughness 1.5))

(Sphere ground (radius 100) (material grass))
(Sphere middle (radius .5) (material blue))
(Sphere left (radius .5) (material glass))
(Sphere right (radius .5) (material gold))
(Sphere bubble (radius -.4) (material glass))

(Light sky (type environment) (below 1 1 1) (above .5 .7 1))
(Camera view (fov 20) (lensradius .2975) (focus 3.4) (clip .001))

(G scene
  (I camera view (LookAt -2 2 1  0 0 -1  0 1 0))
  (I sky sky)
  (I ground ground (T 0 -100.5 -1))
  (I middle middle (T 0 0 -1.2))
  (I left left (T -1 0 -1))
  (I right right (T 1 0 -1))
  (I bubble bubble (T -1 0 -1)))

(Render scene)
