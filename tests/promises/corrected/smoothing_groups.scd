# A mesh was flat in spite of its smoothing groups.
(Material clay (color 1 1 1) (kd 1)) (Include roof "smoothing_groups.obj" (material clay))
(Camera eye) (Light sun (type directional) (color 1 1 1))
(G all (I a eye) (I b sun) (I c roof (T 0 0 -4)))
(Render all)
