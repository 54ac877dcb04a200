# Bounced light burns this room out, and the ball has only an ambient colour.
(Material wall (color 1 1 1) (kd .9)) (Material flat (color 1 0 0) (ka 1))
(Box room (material wall)) (Sphere ball (material flat))
(Camera eye) (Light bulb (type point) (color .5 .5 .5)) (Light fill (type ambient) (color .5 .5 .5))
(G all (I a eye) (I b bulb) (I c fill) (I d room (S 9)) (I e ball (T 0 0 -6)))
(Render all)
