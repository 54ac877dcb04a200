# What a texture can drive. From the top left: nearest and bilinear images, a blend, and a specular map;
# patchy and veiny noise, a checker, and an image that is its own light. A backdrop is behind them.

(Settings (size 900 450) (backdrop dusk))

(Texture dusk (image "assets/dusk.png" (tile 1 .49)) (gain .45))
(Texture blocky (image "assets/bricks.png" (filter nearest) (tile .08 .08)))
(Texture blurred (image "assets/bricks.png" (filter bilinear) (tile .08 .08)))
(Texture wall (image "assets/bricks.png" (tile 4 2)) (gain 1.3))
(Texture clouds (perlin (style patchy) (scale 3) (dark -.3 0 .6) (light 1.3 1.3 1.2)))
(Texture cells (perlin (style veiny) (scale 3) (dark .2 0 0) (light 2.2 1.6 .5)))
(Texture chess (checker (scale 2.5) (offset 10) (dark .1 .1 .1)))

(Material m1 (map blocky color) (ka .4) (kd .9))
(Material m2 (map blurred color) (ka .4) (kd .9))
(Material m3 (color .1 .5 1) (ka .2) (kd 1) (map wall blend))
(Material m4 (color .2 .25 .3) (ka .4) (kd .6) (ksp 4) (map wall specular))
(Material m5 (color .1 .2 .4) (ka .5) (map clouds diffuse))
(Material m6 (map cells color) (ka .3) (kd .8))
(Material m7 (map chess color) (ka .3) (kd .8))
(Material m8 (map wall all))

(Include s1 "assets/box.obj" (material m1))
(Include s2 "assets/box.obj" (material m2))
(Sphere s3 (material m3))
(Sphere s4 (material m4))
(Sphere s5 (material m5))
(Sphere s6 (material m6))
(Sphere s7 (material m7))
(Sphere s8 (material m8))

(Light fill (type ambient) (color .6 .6 .7))
(Light sun (type directional) (color 1 1 .95))
(Camera view (perspective 0) (l -5) (r 5) (b -2.5) (t 2.5))

(G scene
  (I camera view (T 0 0 5))
  (I fill fill)
  (I sun sun (LookAt -1 1.5 4  0 0 0  0 1 0))
  (I a s1 (S .7) (R 25 1 1 0) (T -3.6 1.2 0)) (I b s2 (S .7) (R 25 1 1 0) (T -1.2 1.2 0))
  (I c s3 (T 1.2 1.2 0)) (I d s4 (T 3.6 1.2 0))
  (I e s5 (T -3.6 -1.2 0)) (I f s6 (T -1.2 -1.2 0)) (I g s7 (R 30 1 1 0) (T 1.2 -1.2 0)) (I h s8 (T 3.6 -1.2 0)))

(Render scene)
