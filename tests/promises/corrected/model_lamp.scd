# The back of a model's lamp shone too.
(Include lamp "model_lamp.obj") (Camera eye)
(G all (I a eye (T 0 0 8)) (I front lamp (T -1.2 0 0)) (I back lamp (R 180 0 1 0) (T 1.2 0 0)))
(Render all)
