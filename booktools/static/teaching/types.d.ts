/** Defined in linbook/interactive/static/figure.js. */
declare function linbookCopy(text: string, element: Element): Promise<void>;
