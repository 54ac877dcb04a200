# A solar system: moons circle planets that circle the sun, while the camera swings round. It loops.

(Settings (size 640 360) (frames 120) (samples 9) (background .01 .012 .035))

(Texture fire (perlin (scale 5) (dark 1.1 .25 -.2) (light 1.1 1.25 .6)))
(Texture continents (perlin (scale 2) (dark -.5 0 1.5) (light .8 1.1 -.2)))
(Texture storms (perlin (style veiny) (scale 2.5) (dark .65 .35 .15) (light 1.5 1.3 1)))

# The sun is transparent to shadow rays, so that the light inside it gets out.
(Settings (depth 1))
(Material star (map fire all) (kt 1))
(Material rust (color .9 .4 .22) (ka .25) (kd .9))
(Material sea (map continents color) (ka .25) (kd .9) (ks .3) (ksp 30) (kr 0))
(Material gas (map storms color) (ka .25) (kd .9))
(Material dust (color .8 .8 .8) (ka .25) (kd .9))
(Material ice (color .85 .76 .6) (ka .6) (kd .9))
(Material trail (color .3 .4 .7) (ka 1) (kt 1))

(Sphere sun (radius 1.25) (material star))
(Sphere inner (radius .32) (material rust))
(Sphere home (radius .55) (material sea))
(Sphere giant (radius .85) (material gas))
(Sphere moon (radius .16) (material dust))
(Sphere rings (material ice))
(Sphere dot (radius .03) (material trail))

# The three orbits, with a dot every 5 degrees.
(G dots (I a dot (T 2.2 0 0)) (I b dot (T 4 0 0)) (I c dot (T 6.8 0 0)))
(G arc15 (I a dots) (I b dots (R 5 0 1 0)) (I c dots (R 10 0 1 0)))
(G arc45 (I a arc15) (I b arc15 (R 15 0 1 0)) (I c arc15 (R 30 0 1 0)))
(G arc180 (I a arc45) (I b arc45 (R 45 0 1 0)) (I c arc45 (R 90 0 1 0)) (I d arc45 (R 135 0 1 0)))
(G trails (I a arc180) (I b arc180 (R 180 0 1 0)))

(G home_system
  (I planet home (during 0 1 (R 1080 0 1 0)) (R 23))
  (I moon moon (T 1 0 0) (during 0 1 (R 1440 0 1 0))))
(G moon_system
  (I moon moon (S 1.3))
  (I moonlet moon (S .5) (T .42 0 0) (during 0 1 (R 2160 0 1 0))))
(G giant_system
  (I planet giant (S 1 .92 1))
  (I rings rings (S 1.5 .004 1.5))
  (I moons moon_system (T 2.1 0 0) (during 0 1 (R 720 0 1 0))))

(Light fill (type ambient) (color .9 .9 1.1))
(Light sunlight (type point) (color 1.3 1.2 1.05))
(Camera view (fov 29))

(G scene
  (I camera view (LookAt 0 {7 + 2sin(360u dgr)} 17  0 -1 0  0 1 0) (R {20sin(360u dgr)} 0 1 0))
  (I fill fill)
  (I sunlight sunlight)
  (I sun sun (during 0 1 (R 360 0 1 0)))
  (I trails trails)
  (I inner inner (T 2.2 0 0) (R 20 0 1 0) (during 0 1 (R 1080 0 1 0)))
  (I home home_system (T 4 0 0) (R 160 0 1 0) (during 0 1 (R 720 0 1 0)))
  (I giant giant_system (R 18) (T 6.8 0 0) (R -25 0 1 0) (during 0 1 (R 360 0 1 0))))

(Render scene)
