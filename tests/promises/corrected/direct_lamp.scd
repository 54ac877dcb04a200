# This plain floor was pi times as bright as under `path`, and the parts of the lamp that are cut away shone too.
(Settings (integrator direct))
(Texture holes (checker (offset 9) (scale 2)))
(Material glow (emission 3 3 3) (map holes opacity)) (Material plain (color .5 .5 .5) (kd 1))
(Quad lamp (material glow)) (Plane floor (material plain)) (Camera eye)
(G all (I a eye (LookAt 0 1 6  0 1 0  0 1 0)) (I b floor) (I c lamp (R 180 1 0 0) (T 0 2 0)))
(Render all)
