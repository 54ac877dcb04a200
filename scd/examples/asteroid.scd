# An asteroid of 32,768 triangles that tumbles through 200 frames.

(Settings (frames 200))

(Material rock (color .62 .55 .48) (ka .12) (kd .95))
(Geosphere asteroid (level 6) (jitter .2) (seed 4) (material rock))

(Light fill (type ambient) (color .5 .55 .8))
(Light sun (type directional) (color 1.35 1.28 1.15))
(Camera view (fov 30))

(G scene
  (I camera view (T 0 0 6.2))
  (I fill fill)
  (I sun sun (LookAt -4 2 3  0 0 0  0 1 0))
  (I asteroid asteroid (S 1.3 .9 1) (during 0 1 (R 720 0 1 0)) (during 0 1 (R 360 1 0 .4))))

(Render scene)
