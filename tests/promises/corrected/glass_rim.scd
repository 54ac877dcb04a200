# The shading normals of this mesh trapped rays, which left dark pixels on its outline.
(Settings (integrator path))
(Material glass (kt 1) (ktn 1.5) (fresnel dielectric)) (Geosphere ball (level 3) (smooth 1) (material glass))
(Camera eye (fov 30)) (Light sky (type environment) (color .5 .5 .5))
(G all (I a eye (LookAt 1 1.3 4  0 0 0  0 1 0)) (I b ball) (I c sky))
(Render all)
