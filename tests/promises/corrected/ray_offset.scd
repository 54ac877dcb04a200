# A ray offset also switched off the smooth shadows of this coarse mesh, and three other rules.
(Settings (rayoffset 1e-4))
(Material clay (color 1 1 1) (kd 1)) (Geosphere ball (level 1) (smooth 1) (material clay))
(Camera eye) (Light sun (type directional) (color 3 3 3))
(G all (I a eye (T 0 0 4)) (I b ball) (I c sun (R 80 .3 1 0)))
(Render all)
