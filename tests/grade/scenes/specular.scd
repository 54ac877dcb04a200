# A highlight that is half way between white and the ball's colour. The ball stands alone, so mirror rays see nothing.
(Material brass (color .9 .5 .1) (ka 0) (kd .3) (ks .7) (ksp 8) (ksm .5) (kt 0) (ktn 1))
(Sphere ball (radius 1) (material brass))
(Light lamp (type 1) (color 1 1 1) (falloff 0) (deaddistance .1))
(Camera cam (perspective 1) (l -.4) (r .4) (b -.4) (t .4) (n 1))
(G world
  (I eye cam)
  (I key lamp (T 1 1.2 0))
  (I a ball (T 0 0 -3.2))
)
(Render world)
