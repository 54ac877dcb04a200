// The C++ library, inside a worker. src/web/exports.cpp has its functions.
import load, { type FileSystem, type Instance } from "@wasm/raytracer.js";
import { inPageWords } from "./page-words";
import { Fatal, messageOf } from "./remote";
import type { Size } from "./replies";
import type { Linear } from "./shot";

/** Pixels in the library's memory, there until the next call. */
export interface Address extends Size {
  address: number;
}

const outOfMemory =
  "out of memory: a browser gives this page at most 2 GiB for a scene. Use fewer triangles or smaller images, " +
  "or the command line";

export class Library {
  private constructor(private readonly instance: Instance) {}

  static start(module: WebAssembly.Module): Promise<Library> {
    return new Promise((resolve, reject) => {
      load({
        instantiateWasm(imports, receive) {
          WebAssembly.instantiate(module, imports).then(receive, () => reject(new Fatal(outOfMemory)));
          return {};
        },
      }).then((instance) => resolve(new Library(instance)), reject);
    });
  }

  get files(): FileSystem {
    return this.instance.FS;
  }

  get memoryBytes(): number {
    return this.instance.HEAPU8.length;
  }

  call<Value>(name: string, ...values: (string | number | boolean)[]): Value {
    let reply: { value: Value; error?: string; isOutOfMemory?: boolean };
    try {
      const types = values.map((value) => typeof value);
      reply = JSON.parse(this.instance.ccall(`web_${name}`, "string", types, values));
    } catch (trap) {
      throw new Fatal(`the renderer stopped: ${messageOf(trap)}`);
    }
    if (reply.isOutOfMemory) throw new Fatal(outOfMemory);
    if (reply.error !== undefined) throw new Error(inPageWords(reply.error));
    return reply.value;
  }

  /** Makes these the library's linear colours. Without `colors` they are black. */
  putLinear({ width, height, colors }: Size & Partial<Linear>): void {
    const { address } = this.call<Address>("linear", width, height);
    if (colors) this.instance.HEAPF32.set(colors, address / 4);
  }

  takeColors({ address, width, height }: Address): Float32Array {
    return this.instance.HEAPF32.slice(address / 4, address / 4 + 3 * width * height);
  }

  takeBitmap({ address, width, height }: Address): ImageData {
    const image = new ImageData(width, height);
    const [rgb, rgba] = [this.instance.HEAPU8, image.data];
    for (let from = address, to = 0; to < rgba.length; from += 3, to += 4) {
      rgba[to] = rgb[from] ?? 0;
      rgba[to + 1] = rgb[from + 1] ?? 0;
      rgba[to + 2] = rgb[from + 2] ?? 0;
      rgba[to + 3] = 255;
    }
    return image;
  }

  takeFile(path: string): Blob {
    const bytes = this.files.readFile(path);
    this.files.unlink(path);
    return new Blob([bytes]);
  }
}
