// What booktools/site/page_data.py puts in each page, and what the scripts that load later define.
interface Question { key: string; label: string; value: number; unit: number; carried: number[]; mistakes: Record<string, number> }
interface ExerciseData {
  number: string;
  /** The cell that the reader writes in, and the name of the function that it checks. */
  cell: string | null;
  checks: string | null;
  /** The notebook's cell for the answers to these questions. */
  blanks: string | null;
  questions: Question[];
}
interface CellData { id: string; base: string; draws: boolean; imports: boolean }
interface NotebookCell { id: string; cell_type: string; source: string; outputs?: unknown[]; execution_count?: number | null }
interface PageData {
  name: string;
  /** The exercises of every page, for the contents. */
  book: Record<string, string[]>;
  /** The way from this page to the top of the site. */
  site: string;
  /** The version of the packed Python; empty if the book was built without. */
  runtime: string;
  /** Changes with the book's sources, so that no browser keeps old statements. */
  version: string;
  notebook: { cells: NotebookCell[] } | null;
  /** The libraries that keep this page's cells from running here. */
  lacks: string[];
  cells: CellData[];
  exercises: ExerciseData[];
}
interface Edit { text: string; base: string; page: string }
interface Place { place: number; removed: boolean }
interface SentCell { id: string; source: string; is_exercise: boolean }
interface KernelEvent {
  kind: "waiting" | "loading" | "start" | "text" | "cut" | "needs-notebook" | "plot" | "file" | "error" | "done" | "names" | "idle" | "stopped" | "crash";
  id: string;
  text: string;
  /** Of an error. */
  line: number | null;
  code: string;
  /** Of a cell that is done: the name of the function that its last line checked, and the outcome. */
  checked: string;
  passed: boolean;
  /** A file that the cell wrote, in base64. */
  name: string;
  data: string;
  scene: Scene;
  /** Completions. */
  names: string[];
}

declare const linbookRuntime: Record<string, string>;
declare const linbookLibrary: { files: Record<string, string>; worker: string };
declare const linbookEditor: typeof import("../../python/editor.mjs");
