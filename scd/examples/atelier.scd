# A path-traced room. The sun and the sky come in through one window, and all other light has bounced.
# --denoise takes away the noise that is left.

(Settings (size 960 720) (integrator path (samplelimit 40)) (samples 256) (gamma srgb))

(Texture boards (checker (space world) (scale 1.1) (offset 1000.5) (dark .3 .17 .09) (light .62 .52 .4)))
(Material tiles (map boards color) (kd 1) (ks .05) (brdf ggx) (roughness .12))
(Material plaster (color .82 .8 .76) (kd 1))
(Material teal (color .1 .3 .33) (kd 1))
(Material terracotta (color .72 .2 .08) (kd 1))
(Material gold (color 1 .68 .26) (ksm 1) (ks .95) (brdf ggx) (roughness .14))
(Material crystal (kt 1) (ktn 1.5) (fresnel dielectric) (kr 0))
(Material frosted (kt 1) (ktn 1.5) (fresnel dielectric) (brdf ggx) (roughness .13))
(Material bottle (kt 1) (ktn 1.5) (fresnel dielectric) (absorption 1.6 .25 .9) (kr 0))
(Material sunlight (emission 760 640 470))

(Plane ground (material tiles))
(Box block (material plaster))
(Cylinder drum (material plaster))
(Cone spike (material plaster))
(Sphere ball)

# The wall at x = -4, around an opening from y = 1.4 to 4.6 and from z = -1.6 to 2.4.
(G window_wall
  (I sill block (S .15 .7 6) (T -4 .7 2))
  (I lintel block (S .15 .7 6) (T -4 5.3 2))
  (I far_pier block (S .15 1.6 1.2) (T -4 3 -2.8))
  (I near_pier block (S .15 1.6 2.8) (T -4 3 5.2))
  (I transom block (S .05 .045 2) (T -4 3.3 .4))
  (I far_mullion block (S .05 1.6 .045) (T -4 3 -.27))
  (I near_mullion block (S .05 1.6 .045) (T -4 3 1.07)))

(G room
  (I floor ground)
  (I window window_wall)
  (I back block (material teal) (S 4.2 3 .1) (T 0 3 -3.1))
  (I skirting block (S 4 .16 .04) (T 0 .16 -2.98))
  (I right block (material terracotta) (S .1 3 6) (T 4.1 3 2))
  (I front block (S 4.2 3 .1) (T 0 3 8.1))
  (I ceiling block (S 4.2 .1 6) (T 0 6.1 2)))

(G still_life
  (I plinth block (S .7) (R 28 0 1 0) (T 1.5 .7 -1.2))
  (I trophy ball (material gold) (S .68) (T 1.5 2.08 -1.2))
  (I cone spike (S .65 1.15 .65) (T -.7 1.15 -1.5))
  (I column drum (S .38 .85 .38) (R 90 1 0 0) (R -58 0 1 0) (T 2.3 .38 .9))
  (I globe ball (material frosted) (S .72) (T -.35 .72 .75))
  (I lens ball (material crystal) (S .42) (T -1.55 .42 1.35))
  (I bead ball (material bottle) (S .36) (T .95 .36 1.75))
  (I pebble ball (material gold) (S .2) (T -.55 .2 2.15)))

(Light sky (type environment) (color 1.3 1.7 2.4))
(Camera view (fov 40))

(G scene
  (I camera view (LookAt .9 2.5 7.4  .1 1.3 0  0 1 0))
  (I room room)
  (I still_life still_life)
  (I sun ball (material sunlight) (S 2.4) (T -36 23 9))
  (I sky sky))

(Render scene)
