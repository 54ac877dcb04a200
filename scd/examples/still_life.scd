# Glass, metal and marble under two soft lights and an evening sky.

(Settings (size 1280 640) (samples 64) (jitter 1) (depth 7) (gamma 1.7))

(Texture tiles (checker (space world) (scale .55) (offset 1000.5) (dark .01 .014 .025) (light .42 .4 .37)))
(Texture veins (perlin (style veiny) (scale 2.6) (dark .004 .05 .05) (light .15 .95 .7)))
(Texture dents (perlin (scale 6)) (bump .045))

(Material floor (map tiles color) (kd .5) (kr .14) (roughness .05))
(Material crystal (kt .9) (ktn 1.5) (fresnel dielectric) (ks .7) (ksp 900) (kr 0) (litinside 0))
(Material ruby (color .5 0 .02) (kd .25) (kt .85) (ktn 1.76) (fresnel dielectric) (absorption .05 2.4 1.8) (ks 1) (ksp 300) (kr 0))
(Material gold (color 1 .66 .2) (kd .12) (ks .8) (ksp 150) (ksm 1) (map dents bump))
(Material steel (color .8 .85 .9) (kd .02) (ks .85) (ksp 700) (ksm 1))
(Material malachite (map veins color) (kd .5) (ks .6) (ksp 400) (kr .05))
(Material coral (color .9 .13 .04) (kd .5) (ks .6) (ksp 300) (kr .05))
(Material lapis (color .02 .1 .75) (kd .5) (ks .6) (ksp 300) (kr .05))
(Material pearl (color .85 .8 .72) (kd .5) (ks .4) (ksp 60) (kr .1))

(Mesh ground (material floor) (v -900 0 900) (v 900 0 900) (v 900 0 -900) (v -900 0 -900) (f 1 2 3 4))
(Sphere lens (material crystal))
(Sphere bowl (material gold))
(Sphere bearing (material steel))
(Sphere egg (material malachite))
(Sphere cherry (material coral))
(Sphere plum (material lapis))
(Sphere bead (radius .16) (material pearl))
(Include gem "assets/gem.obj" (material ruby))

(G beads3 (I a bead (T 1.3 0 0)) (I b bead (T 1.3 0 0) (R 15 0 1 0)) (I c bead (T 1.3 0 0) (R 30 0 1 0)))
(G beads6 (I a beads3) (I b beads3 (R 45 0 1 0)))
(G necklace (I a beads6) (I b beads6 (R 90 0 1 0)) (I c beads6 (R 180 0 1 0)) (I d beads6 (R 270 0 1 0)))

(Light sky (type environment) (image "assets/dusk.png" (colorspace linear)) (color .2 .2 .24))
(Light key (type spot) (color 340 295 235) (falloff 2) (side 3.5) (cone 25 110))
(Light rim (type spot) (color 30 42 70) (falloff 2) (side 3) (cone 30 110))
(Camera view (fov 21) (aperture .1) (focus 13.3))

(G scene
  (I camera view (LookAt 0 3.6 13.5  0 .85 0  0 1 0))
  (I sky sky (R 150 0 1 0))
  (I key key (LookAt -6 9 6  0 0 0  0 1 0))
  (I rim rim (LookAt 7 7 -5  0 0 0  0 1 0))
  (I ground ground)
  (I lens lens (S 1.05) (T -.1 1.05 1.1))
  (I necklace necklace (T -.1 .16 1.1))
  (I bowl bowl (S 1.35) (T 2.35 1.35 -1.6))
  (I bearing bearing (S 1.1) (T -1.75 1.1 -2.4))
  (I egg egg (S .8 1.08 .8) (T -3.5 1.08 .1))
  (I gem gem (R 40.4 0 0 1) (R -55 0 1 0) (S .8) (T 2.7 .52 2))
  (I cherry cherry (S .42) (T -2.3 .42 2.3))
  (I plum plum (S .55) (T 4.3 .55 -.1)))

(Render scene)
