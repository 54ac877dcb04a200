// A worker for what is slow but needs no renderer.
import { layOut } from "../views/graph-layout";
import { pack, unpack } from "../work/archive";
import { serve } from "./remote";

const api = { pack, unpack, layOut };
export type UtilityApi = typeof api;
serve(api);
