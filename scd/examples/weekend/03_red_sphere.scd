# Image 1.03 of "Ray Tracing in One Weekend": a flat red sphere before the sky.

(Settings (size 400 225) (samples 1))

(Material red (emission 1 0 0))

(Sphere ball (radius .5) (material red))

(Light sky (type environment) (below 1 1 1) (above .5 .7 1))
(Camera view (fov 90) (clip .001))

(G scene
  (I camera view)
  (I sky sky)
  (I ball ball (T 0 0 -1)))

(Render scene)
