# A bead close to the light casts a shadow. A ball beyond the light, out of sight, casts none.
# The bead close to the wall tells a short shadow ray from none at all.
(Material plaster (color .9 .9 .9) (ka 0) (kd 1) (ks 0) (ksp 1) (ksm 0) (kt 0) (ktn 1))
(Material clay (color .9 .6 .4) (ka 0) (kd 1) (ks 0) (ksp 1) (ksm 0) (kt 0) (ktn 1))
(Sphere wall (radius 30) (material plaster))
(Sphere bead (radius .2) (material clay))
(Sphere ball (radius .7) (material clay))
(Light lamp (type 1) (color 1 1 1) (falloff 0) (deaddistance .1))
(Camera cam (perspective 1) (l -.4) (r .4) (b -.4) (t .4) (n 1))
(G world
  (I eye cam)
  (I key lamp (T 0 0 -5))
  (I back wall (T 0 0 -40))
  (I between bead (T -.4 .3 -6.2))
  (I low bead (T -1.2 -1.2 -8.8))
  (I beyond ball (T -1.6 1.2 -1))
)
(Render world)
