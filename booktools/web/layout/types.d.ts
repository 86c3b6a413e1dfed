// What other people's scripts define: MathJax, and sphinx-copybutton.
interface Window {
  MathJax?: {
    startup?: { promise?: Promise<unknown> };
    typesetClear?: (elements: Element[]) => void;
    typesetPromise?: (elements: Element[]) => Promise<unknown>;
  };
}
declare const messages: Record<string, Record<string, string>>;
declare let locale: string, iconCopy: string, iconCheck: string;
