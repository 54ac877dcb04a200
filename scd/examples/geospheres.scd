# A level-4 geosphere, flat beside smooth, under a white and a red light.

(Settings (size 800 400) (frames 60) (background .04 .04 .06))

(Material plaster (color .9 .9 .9) (ka .1) (kd .75) (ks .35) (ksp 40))
(Geosphere flat (level 4) (material plaster))
(Geosphere smooth (level 4) (material plaster) (smooth 1))

(Light fill (type ambient) (color .6 .6 .7))
(Light white (type directional) (color .9 .9 .9))
(Light red (type directional) (color .9 .05 .03))
(Camera view (fov 17))

(G scene
  (I camera view (T 0 0 8.4))
  (I fill fill)
  (I white white (LookAt -2 3 3  0 0 0  0 1 0))
  (I red red (LookAt 2 -2.5 2  0 0 0  0 1 0))
  (I flat flat (during 0 1 (R 90 0 1 0)) (T -1.2 0 0))
  (I smooth smooth (during 0 1 (R 90 0 1 0)) (T 1.2 0 0)))

(Render scene)
