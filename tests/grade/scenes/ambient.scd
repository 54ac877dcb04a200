# Ambient light alone: each ball is flat, with the colour ka C I.
(Material rustPaint (color .9 .5 .3) (ka .8) (kd .5) (ks 0) (ksp 1) (ksm 0) (kt 0) (ktn 1))
(Material tealPaint (color .3 .8 .9) (ka .4) (kd .5) (ks 0) (ksp 1) (ksm 0) (kt 0) (ktn 1))
(Sphere rust (radius 1) (material rustPaint))
(Sphere teal (radius 1) (material tealPaint))
(Light sky (type 3) (color 1 .8 .6))
(Camera cam (perspective 1) (l -.4) (r .4) (b -.4) (t .4) (n 1))
(G world
  (I eye cam)
  (I fill sky)
  (I a rust (T -1.1 0 -6))
  (I b teal (T 1.1 0 -6))
)
(Render world)
