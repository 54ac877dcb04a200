# The five BRDFs in front, and gold of growing roughness behind, lit by a dusk sky and tone mapped.

(Settings (size 900 450) (samples 144) (jitter 1) (depth 3) (tonemap (key .3) (burn 1) (gamma 2.2)))

(Material floor (color .25 .25 .27) (kd 1) (brdf modifiedphong) (normalized 1))
(Material m1 (color .7 .1 .08) (kd .3) (ks .2) (ksp 40) (kr 0) (brdf phong))
(Material m2 (color .7 .4 .05) (kd .3) (ks .2) (ksp 40) (kr 0) (brdf blinn))
(Material m3 (color .1 .5 .15) (kd .9) (ks .06) (ksp 40) (kr 0) (brdf modifiedphong) (normalized 1))
(Material m4 (color .05 .3 .7) (kd .9) (ks .1) (ksp 40) (kr 0) (brdf modifiedblinn) (normalized 1))
(Material m5 (color .4 .1 .6) (kd .9) (ks 1) (ksp 40) (kr 0) (brdf torrancesparrow) (conductor 2.2 0) (kdfresnel 1))
(Material polished (kr 1) (mirrorcolor 1 .72 .3) (fresnel conductor .37 2.82))
(Material satin (kr 1) (mirrorcolor 1 .72 .3) (fresnel conductor .37 2.82) (roughness .25))
(Material brushed (kr 1) (mirrorcolor 1 .72 .3) (fresnel conductor .37 2.82) (roughness .8))

(Mesh ground (material floor) (v -60 0 60) (v 60 0 60) (v 60 0 -60) (v -60 0 -60) (f 1 2 3 4))
(Sphere phong (material m1))
(Sphere blinn (material m2))
(Sphere modified_phong (material m3))
(Sphere modified_blinn (material m4))
(Sphere torrance_sparrow (material m5))
(Sphere gold1 (material polished))
(Sphere gold2 (material satin))
(Sphere gold3 (material brushed))
(G front
  (I a phong (T -4.6 0 0)) (I b blinn (T -2.3 0 0)) (I c modified_phong)
  (I d modified_blinn (T 2.3 0 0)) (I e torrance_sparrow (T 4.6 0 0)))
(G back (I a gold1 (T -2.3 0 0)) (I b gold2) (I c gold3 (T 2.3 0 0)))

(Light sky (type environment) (image "assets/dusk.png" (colorspace linear)))
(Light sun (type directional) (color 3 2.4 1.7))
(Camera view (fov 24))

(G scene
  (I camera view (LookAt 0 6 15  0 1.2 -1  0 1 0))
  (I sky sky)
  (I sun sun (LookAt -4 3 2  0 0 0  0 1 0))
  (I ground ground)
  (I front front (T 0 1 1))
  (I back back (S 1.6) (T 0 1.6 -4)))

(Render scene)
