# Image 1.13 of "Ray Tracing in One Weekend": two mirrors.

(Settings (size 400 225) (integrator path) (samples 100) (depth 50) (gamma 2))

(Material grass (color .8 .8 0) (kd 1))
(Material blue (color .1 .2 .5) (kd 1))
(Material silver (kr 1) (mirrorcolor .8 .8 .8))
(Material gold (kr 1) (mirrorcolor .8 .6 .2))

(Sphere ground (radius 100) (material grass))
(Sphere middle (radius .5) (material blue))
(Sphere left (radius .5) (material silver))
(Sphere right (radius .5) (material gold))

(Light sky (type environment) (below 1 1 1) (above .5 .7 1))
(Camera view (fov 90) (clip .001))

(G scene
  (I camera view)
  (I sky sky)
  (I ground ground (T 0 -100.5 -1))
  (I middle middle (T 0 0 -1.2))
  (I left left (T -1 0 -1))
  (I right right (T 1 0 -1)))

(Render scene)
