# Three flowers, from one petal. It needs scales, rotations, nested groups and a camera that is moved and turned.
(Material sky (color .12 .16 .3) (ka 1))
(Material pink (color 1 .55 .65) (ka 1))
(Material cream (color 1 .93 .85) (ka 1))
(Material gold (color 1 .75 .15) (ka 1))
(Material green (color .3 .62 .3) (ka 1))

(Sphere sky (radius 1) (material sky))
(Sphere pink (radius 1) (material pink))
(Sphere cream (radius 1) (material cream))
(Sphere heart (radius .36) (material gold))
(Sphere green (radius 1) (material green))

(G petals
  (I long pink (S .62 .2 .04) (T .8 0 0))
  (I short cream (S .46 .15 .04) (T .62 0 .1) (R 20 0 0 1)))
(G third
  (I first petals)
  (I second petals (R 40 0 0 1))
  (I last petals (R 80 0 0 1)))
(G blossom
  (I first third)
  (I second third (R 120 0 0 1))
  (I last third (R 240 0 0 1))
  (I heart heart))
(G leaf (I blade green (S .7 .2 .04) (T .7 0 0)))
(G flower
  (I blossom blossom (T 0 4 .3))
  (I stem green (S .07 3 .07) (T 0 1 0))
  (I right leaf (R 35 0 0 1) (T 0 1.6 0))
  (I left leaf (R 145 0 0 1) (T 0 1.1 0)))

(Light daylight (type 3) (color 1 1 1))
(Camera view (l -.4) (r .4) (b -.3) (t .3) (n 1))

(G world
  (I camera view (T 0 0 10) (R -8 1 0 0) (R 15 0 1 0) (T 0 3 0))
  (I daylight daylight)
  (I middle flower)
  (I left flower (S .7 .7 .7) (R -25 0 1 0) (R 24 0 0 1) (T -1.4 0 0))
  (I right flower (S .6 .6 .6) (R 55 0 1 0) (R -25 0 0 1) (T 1.5 .2 0))
  (I sky sky (S 100 100 1) (T 0 0 -20)))
(Render world)
