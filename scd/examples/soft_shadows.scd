# A square lamp: shadows are sharp where things touch the floor, and soften with distance.

(Settings (size 640 480) (samples 64) (jitter 1) (gamma 2.2))

(Material floor (color .75 .73 .7) (ka .3) (kd .9))
(Material clay (color .85 .2 .08) (ka .3) (kd .8) (ks .2) (ksp 30))
(Material slate (color .08 .3 .5) (ka .3) (kd .8) (ks .2) (ksp 30))
(Material straw (color .9 .6 .1) (ka .3) (kd .8))

(Mesh ground (material floor) (v -60 0 60) (v 60 0 60) (v 60 0 -60) (v -60 0 -60) (f 1 2 3 4))
(Sphere ball (material clay))
(Sphere stone (material slate))
(Include post "assets/box.obj" (material straw))
(G cairn
  (I base stone (S .8 .36 .8) (T 0 .36 0))
  (I middle stone (S .6 .3 .6) (R 6) (T .04 1.01 0))
  (I upper stone (S .42 .24 .42) (R -8) (T 0 1.54 0))
  (I top stone (S .22) (T .02 1.99 0)))

(Light fill (type ambient) (color .2 .24 .34))
(Light lamp (type spot) (color 85 76 62) (falloff 2) (side 2.6) (cone 30 100))
(Camera view (fov 29))

(G scene
  (I camera view (LookAt 1 4.5 8.5  .4 .7 0  0 1 0))
  (I fill fill)
  (I lamp lamp (LookAt -6 5.5 1.5  0 0 0  0 1 0))
  (I ground ground)
  (I cairn cairn (T -1.2 0 -.3))
  (I ball ball (S .6) (T .3 .6 1.6))
  (I post post (S .18 1.1 .18) (R 25 0 1 0) (T .9 1.1 -1.8)))

(Render scene)
