# A matte ball under a warm directional light and a cool point light.
(Material chalk (color .9 .8 .7) (ka 0) (kd .8) (ks 0) (ksp 1) (ksm 0) (kt 0) (ktn 1))
(Sphere ball (radius 1) (material chalk))
(Light sun (type 0) (color .9 .6 .3))
(Light lamp (type 1) (color .2 .5 1) (falloff 0) (deaddistance .1))
(Camera cam (perspective 1) (l -.4) (r .4) (b -.4) (t .4) (n 1))
(G world
  (I eye cam)
  (I key sun (Xform 0 0 -.6 0  0 0 .48 0  0 0 .64 0  0 0 0 0))  # comes from the top left
  (I side lamp (T 3 -1 -1))
  (I a ball (T 0 0 -3.2))
)
(Render world)
