# One ball in the middle, which looks the same however the picture is flipped.
(Material whitePaint (color 1 1 1) (ka .4) (kd .5) (ks 0) (ksp 1) (ksm 0) (kt 0) (ktn 1))
(Sphere white (radius 1) (material whitePaint))
(Light sky (type 3) (color 1 1 1))
(Light lamp (type 1) (color 1 1 1) (falloff 0) (deaddistance .1))
(Camera cam (perspective 1) (l -.4) (r .4) (b -.4) (t .4) (n 1))
(G world
  (I eye cam)
  (I fill sky)
  (I key lamp)
  (I ball white (T 0 0 -5))
)
(Render world)
