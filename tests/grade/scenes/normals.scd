# A flattened, tilted and sheared ellipsoid, whose shading needs the inverse transpose.
(Material chalk (color .8 .9 1) (ka 0) (kd .9) (ks 0) (ksp 1) (ksm 0) (kt 0) (ktn 1))
(Sphere ball (radius 1) (material chalk))
(Light lamp (type 1) (color 1 1 1) (falloff 0) (deaddistance .1))
(Camera cam (perspective 1) (l -.4) (r .4) (b -.4) (t .4) (n 1))
(G world
  (I eye cam)
  (I key lamp (T 1.5 2 0))
  (I a ball (Xform 1.6 -.3 .3 0  .9 .6 0 0  .4 .2 .8 -5.5  0 0 0 1))
)
(Render world)
