# Mushrooms at night, between two lights that fade with distance. It needs every step.
(Material moss (color .35 .55 .3) (ka 1) (kd .9))
(Material stalk (color .95 .88 .72) (ka 1) (kd .9))
(Material cap (color .85 .14 .1) (ka 1) (kd .9) (ks .5) (ksp 40))
(Material stone (color .55 .56 .6) (ka 1) (kd .8) (ks .3) (ksp 15) (ksm .5))

(Sphere moss (radius 1) (material moss))
(Sphere stalk (radius 1) (material stalk))
(Sphere cap (radius 1) (material cap))
(Sphere stone (radius 1) (material stone))

(G spot (I spot stalk (S .13 .03 .13) (T 0 .985 0)))
(G spots
  (I high spot (R 28 1 0 0))
  (I middle spot (R 56 1 0 0) (R 55 0 1 0))
  (I low spot (R 70 1 0 0) (R -8 0 1 0)))
(G top
  (I cap cap)
  (I first spots)
  (I second spots (R 120 0 1 0))
  (I last spots (R 240 0 1 0)))
(G mushroom
  (I stalk stalk (S .28 1 .28) (T 0 .55 0))
  (I top top (S 1 .48 1) (T 0 1.5 0)))

(Light night (type 3) (color .06 .07 .13))
(Light lantern (type 1) (color 22 16 9) (falloff 2) (deaddistance .8))
(Light moon (type 1) (color 1.6 2.2 4) (falloff 1) (deaddistance .1))
(Camera view (l -.4) (r .4) (b -.3) (t .3) (n 1))

(G world
  (I camera view (T 0 0 8.5) (R -20 1 0 0) (T 0 1 0))
  (I night night)
  (I lantern lantern (T -1.6 3.3 2.6))
  (I moon moon (T 6 5 -2))
  (I large mushroom (S 1.3 1.3 1.3) (R 6 0 0 1) (T -.5 0 -.4))
  (I middle mushroom (S .8 .8 .8) (R 40 0 1 0) (R -14 0 0 1) (T 1.3 0 .7))
  (I small mushroom (S .5 .5 .5) (R 80 0 1 0) (R 15 0 0 1) (T -1.7 0 1.4))
  (I far mushroom (S .9 .9 .9) (R -5 0 0 1) (T 3.2 0 -4.5))
  (I stone stone (S .45 .24 .34) (R 25 0 1 0) (T 0 .1 1.9))
  (I ground moss (S 40 1 40) (T 0 -1 0)))
(Render world)
