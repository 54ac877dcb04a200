# An owl on a branch, in the course's own SCD: one unit sphere, placed many times by nested groups.

(Material feather (color .55 .36 .2) (ka .5) (kd .8) (ks .05) (ksp 5))
(Material down (color .95 .85 .68) (ka .5) (kd .7))
(Material amber (color 1 .62 .05) (ka .6) (kd .6) (ks .5) (ksp 60))
(Material jet (color .02 .02 .03) (ks .9) (ksp 120))
(Material bark (color .3 .2 .14) (ka .5) (kd .8))
(Material green (color .2 .5 .22) (ka .5) (kd .7) (ks .2) (ksp 20))
(Material night (color .1 .17 .42) (ka 1) (kd .55))
(Material silver (color 1 .97 .8) (ka 2.4) (kd .1))

(Sphere brown (material feather))
(Sphere cream (material down))
(Sphere horn (material amber))
(Sphere pupil (material jet))
(Sphere wood (material bark))
(Sphere blade (material green))
(Sphere sky (material night))
(Sphere moon (material silver))

(G eye
  (I disc cream (S .44 .44 .16))
  (I iris horn (S .27 .27 .14) (T 0 0 .09))
  (I pupil pupil (S .16 .16 .12) (T 0 0 .15)))
(G foot
  (I inner horn (S .06 .14 .2) (T -.12 0 0))
  (I middle horn (S .06 .15 .22))
  (I outer horn (S .06 .14 .2) (T .12 0 0)))
(G half_head
  (I eye eye (R 18 0 1 0) (T .38 .02 .62))
  (I tuft brown (S .14 .42 .12) (R -35 0 0 1) (T .62 .66 .1)))
(G head
  (I skull brown (S .98 .76 .76))
  (I right half_head)
  (I left half_head (S -1 1 1))
  (I beak horn (S .1 .2 .14) (T 0 -.24 .76)))
(G half_body
  (I wing brown (S .26 .85 .6) (R 10 0 0 1) (T .84 -.1 0))
  (I foot foot (T .34 -1.14 .36)))
(G owl
  (I body brown (S .95 1.2 .85))
  (I chest cream (S .68 .88 .6) (T 0 -.15 .36))
  (I right half_body)
  (I left half_body (S -1 1 1))
  (I head head (R 9 0 0 1) (T 0 1.25 .1)))
(G leaf (I blade blade (S .36 .15 .03) (T .36 0 0)))
(G sprig (I up leaf (R 55 0 0 1)) (I out leaf (R 5 0 0 1) (R -20 0 1 0)) (I down leaf (R -50 0 0 1)))
(G branch
  (I limb wood (S 4.2 .24 .3) (T -1.6 0 0))
  (I tip sprig (T 2.35 0 .1))
  (I side sprig (R 100 0 0 1) (T -2.2 .15 .1)))

(Light fill (type 3) (color .36 .38 .48))
(Light moonlight (type 0) (color .35 .4 .55))
(Light lantern (type 1) (color 7 5.6 4) (falloff 1))
(Light halo (type 1) (color 9 9 8) (falloff 1.2) (deaddistance 1))
(Camera view (l -.3) (r .3) (b -.3) (t .3) (n 1))

(G scene
  (I camera view)
  (I fill fill)
  (I moonlight moonlight (R -60 1 0 0) (R 100 0 1 0))
  (I lantern lantern (T -3.5 1.5 -3))
  (I halo halo (T 7 7.5 -38))
  (I sky sky (S 2000 2000 .001) (T 0 0 -42))
  (I moon moon (S 2.6 2.6 .002) (T 7.6 8.2 -42))
  (I mother owl (R -10 0 1 0) (T -.55 -.35 -10))
  (I chick owl (S .48 .48 .48) (R -25 0 1 0) (T 1.2 -.98 -9.9))
  (I branch branch (T 0 -1.7 -9.9)))

(Render scene)
