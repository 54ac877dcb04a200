# A wide lens focused on the red ball, and one ball that rolls while the shutter is open.

(Settings (size 640 480) (samples 100) (jitter 1) (depth 2) (background .55 .62 .75) (gamma 2.2))

(Texture tiles (checker (space world) (offset 1000.5) (dark .02 .1 .07) (light .05 .3 .18)))
(Material floor (map tiles color) (ka .4) (kd .7))
(Material red (color .85 .03 .02) (ka .4) (kd .7) (ks .8) (ksp 200) (kr .07))
(Material ivory (color .85 .8 .65) (ka .4) (kd .7) (ks .8) (ksp 200) (kr .07))
(Material yellow (color .95 .55 .02) (ka .4) (kd .7) (ks .8) (ksp 200) (kr .07))

(Mesh ground (material floor) (v -60 0 60) (v 60 0 60) (v 60 0 -60) (v -60 0 -60) (f 1 2 3 4))
(Sphere cue (radius .5) (material ivory))
(Sphere target (radius .5) (material red))
(Sphere runner (radius .5) (material yellow))
(G three (I a cue) (I b cue (T .8 0 -2)) (I c cue (T 1.6 0 -4)))

(Light fill (type ambient) (color .4 .45 .55))
(Light sun (type directional) (color 1 .95 .85))
(Camera view (fov 25) (aperture .4) (focus 7.1))

(G scene
  (I camera view (LookAt 0 1.9 7.3  .2 .45 0  0 1 0))
  (I fill fill)
  (I sun sun (LookAt -3 5 3  0 0 0  0 1 0))
  (I ground ground)
  (I near cue (T -.85 .5 2.3))
  (I target target (T .1 .5 0))
  (I far three (T .95 .5 -2.2))
  (I runner runner (T -2.2 .5 -2.5) (motion .7 0 0)))

(Render scene)
