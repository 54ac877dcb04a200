# Every shape that has a formula, on a floor without end. Each is defined once, and painted where it is placed.

(Settings (size 960 720) (samples 36) (jitter 1) (depth 6) (gamma 1.7))

(Texture tiles (checker (space world) (offset 1000) (dark .2 .21 .24) (light .5 .48 .45)))
(Texture lattice (checker (scale 4) (offset 1)))

(Material floor (map tiles color) (kd .5) (kr .08))
(Material brick (texture "assets/bricks.png" (filter trilinear) (colorspace linear)) (kd .6))
(Material crystal (kt .9) (ktn 1.5) (fresnel dielectric) (absorption .5 .08 .15)
  (ks .7) (ksp 900) (kr 0) (litinside 0))
(Material gold (color 1 .66 .2) (kd .2) (ks .7) (ksp 150) (ksm 1))
(Material steel (color .8 .85 .9) (kd .02) (ks .85) (ksp 700) (ksm 1))
(Material coral (color .9 .13 .04) (kd .5) (ks .6) (ksp 300) (kr .05))
(Material lapis (color .02 .1 .75) (kd .5) (ks .6) (ksp 300) (kr .05))
(Material wicker (color .9 .8 .55) (kd .5) (map lattice opacity))

(Plane ground)
(Box cube)
(Cylinder drum)
(Cylinder pipe (capped 0))
(Cone spike)
(Cone shade (top .45) (capped 0))
(Disc coin)
(Quad card)
(Sphere ball)

(Light sky (type environment) (image "assets/dusk.png" (colorspace linear)) (color .25 .25 .3))
(Light key (type spot) (color 300 265 215) (falloff 2) (side 1.5) (cone 30 110))
(Camera view (fov 27))

(G scene
  (I camera view (LookAt 0 6.5 13  0 .75 0  0 1 0))
  (I sky sky (R 150 0 1 0))
  (I key key (LookAt -7 9 5  0 0 0  0 1 0))
  (I floor ground (material floor))
  (I block cube (material brick) (R 30 0 1 0) (T -2.6 1 -1.6))
  (I ball ball (material steel) (S .55) (T -2.6 2.55 -1.6))
  (I mirror coin (material steel) (S 1.5) (R 85 1 0 0) (R -18 0 1 0) (T .6 1.5 -3))
  (I spike spike (material coral) (S .85 1.3 .85) (T 2.9 1.3 -1.1))
  (I lens drum (material crystal) (S .7 .75 .7) (T .1 .75 .9))
  (I pipe pipe (material gold) (S .5 .7 .5) (R 90 1 0 0) (R -35 0 1 0) (T 2.2 .5 2.2))
  (I mat card (material lapis) (S 1.05) (R 20 0 1 0) (T -2.1 .01 2.2))
  (I shade shade (material wicker) (S .8 .7 .8) (T -2.1 .71 2.2)))

(Render scene)
