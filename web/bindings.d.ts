/** What wasm-bindgen writes into the page. It instantiates the program, and runs its `main`. */
declare function wasm_bindgen(options: { module_or_path: Response }): Promise<unknown>;
