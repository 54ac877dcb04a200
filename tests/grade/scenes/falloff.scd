# Two lights close to a wall: one falls off with the distance, and one with its square.
(Material plaster (color .9 .9 .9) (ka 0) (kd 1) (ks 0) (ksp 1) (ksm 0) (kt 0) (ktn 1))
(Sphere wall (radius 30) (material plaster))
(Light warm (type 1) (color 2.4 1.2 0) (falloff 1) (deaddistance 1))
(Light cool (type 1) (color 0 2.5 5) (falloff 2) (deaddistance .6))
(Camera cam (perspective 1) (l -.4) (r .4) (b -.4) (t .4) (n 1))
(G world
  (I eye cam)
  (I left warm (T -1.8 1 -8.4))
  (I right cool (T 1.8 -1 -8.2))
  (I back wall (T 0 0 -40))
)
(Render world)
