# The release did not decode the photograph from sRGB, and drew the part of it that is clear.
(Settings (gamma srgb) (background 0 0 .3))
(Material leaf (texture "photograph.png" (filter nearest)) (kd 1))
(Quad card (material leaf)) (Camera eye) (Light sun (type directional) (color 1 1 1))
(G scene (I a eye) (I b sun) (I c card (R 90 1 0 0) (T 0 0 -4)))
(Render scene)
