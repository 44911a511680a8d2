// Runs compile.py under Pyodide: node compile.mjs ENGINE FILES
import { readFileSync } from "node:fs";
import { loadPyodide } from "pyodide";

const pyodide = await loadPyodide();
const [engine, files] = process.argv.slice(2);
pyodide.mountNodeFS("/engine", engine);
pyodide.mountNodeFS("/files", files);
pyodide.runPython(readFileSync(new URL("compile.py", import.meta.url), "utf8"));
