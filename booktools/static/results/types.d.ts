interface Window {
  /** Written by booktools/results.py: the markup of each statement, by anchor. */
  linbookStatements?: Record<string, string>;
}
