# Three ways to bend a normal: noise, the heights of an image, and a normal map.

(Settings (size 640 480) (samples 9) (depth 2) (gamma 2.2))

(Texture ripples (perlin (scale 5)) (bump .16))
(Texture cracks (perlin (style veiny) (scale 4)) (bump .12))
(Texture bricks (image "assets/bricks.png" (tile 4 2)) (bump 70))
(Texture paving (image "assets/bricks_normal.png" (tile 1 1)))

(Material floor (color .3 .32 .36) (ka .3) (kd .8) (ks .15) (ksp 30) (kr 0) (map paving normal))
(Material copper (color .95 .5 .25) (ka .2) (kd .45) (ks .7) (ksp 60) (ksm .8) (kr .4) (map ripples bump))
(Material ice (color .2 .5 .8) (ka .3) (kd .7) (ks .6) (ksp 80) (kr .05) (map cracks bump))
(Material masonry (map bricks color) (map bricks bump) (ka .3) (kd .8))

(Mesh ground (material floor)
  (v -30 0 30) (v 30 0 30) (v 30 0 -30) (v -30 0 -30)
  (vt 0 0) (vt 30 0) (vt 30 30) (vt 0 30)
  (f 1 2 3 4))
(Sphere kettle (material copper))
(Sphere moon (material ice))
(Sphere dome (material masonry))

(Light fill (type ambient) (color .15 .17 .22))
(Light lamp (type point) (color 75 68 58) (falloff 2))
(Light rim (type point) (color 8 11 18) (falloff 2))
(Camera view (fov 27))

(G scene
  (I camera view (LookAt 0 4 8.5  0 .75 0  0 1 0))
  (I fill fill)
  (I lamp lamp (T -5 5.5 4.5))
  (I rim rim (T 5 3 -1))
  (I ground ground)
  (I kettle kettle (T -1.45 1 -.3))
  (I dome dome (S 1.15) (T 1.2 1.15 -1))
  (I moon moon (S .7) (T .35 .7 1.5)))

(Render scene)
