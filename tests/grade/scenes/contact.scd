# A coin hovers 0.06 from a wall. Its shadow is lost if shadow rays start 0.1 on.
# The coin is black, so that its own normals do not matter. The bead keeps its shadow at any such offset.
(Material plaster (color .9 .9 .9) (ka 0) (kd 1) (ks 0) (ksp 1) (ksm 0) (kt 0) (ktn 1))
(Material soot (color 0 0 0) (ka 0) (kd 0) (ks 0) (ksp 1) (ksm 0) (kt 0) (ktn 1))
(Sphere wall (radius 30) (material plaster))
(Sphere coin (radius 1) (material soot))
(Sphere bead (radius .08) (material soot))
(Light lamp (type 1) (color 1.2 1.2 1.2) (falloff 0) (deaddistance .1))
(Camera cam (perspective 1) (l -.4) (r .4) (b -.4) (t .4) (n 1))
(G world
  (I eye cam)
  (I key lamp (T -14 14 17))
  (I back wall (T 0 0 -33))
  (I a coin (Xform .4 0 0 0  0 .4 0 0  0 0 .008 -2.942  0 0 0 1))
  (I b bead (T -.8 -.3 -2.6))
)
(Render world)
