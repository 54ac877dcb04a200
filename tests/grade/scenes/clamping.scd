# A light so bright that red, and then green, pass 1.
(Material clay (color 1 .6 .3) (ka 0) (kd 1) (ks 0) (ksp 1) (ksm 0) (kt 0) (ktn 1))
(Sphere ball (radius 1) (material clay))
(Light lamp (type 1) (color 2.2 2.2 2.2) (falloff 0) (deaddistance .1))
(Camera cam (perspective 1) (l -.4) (r .4) (b -.4) (t .4) (n 1))
(G world
  (I eye cam)
  (I key lamp (T -1 1 0))
  (I a ball (T 0 0 -3.2))
)
(Render world)
