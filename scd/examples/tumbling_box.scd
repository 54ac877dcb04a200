# A box that tumbles three turns about x and two about y. Its colours come from its MTL file.

(Settings (frames 120) (background .08 .09 .12))

(Include box "assets/box.obj")
(Light fill (type ambient) (color .25 .25 .28))
(Light sun (type directional) (color .85 .85 .8))
(Camera view (fov 32))

(G scene
  (I camera view (LookAt 3 2.5 6  0 0 0  0 1 0))
  (I fill fill)
  (I sun sun (LookAt 1 3 4  0 0 0  0 1 0))
  (I box box (S 1.3 .9 .6) (during 0 1 (R 1080 1 0 0)) (during 0 1 (R 720 0 1 0))))

(Render scene)
