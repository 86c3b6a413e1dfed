format: jb-book
root: book/ja/index
parts:
  - caption: 1 準備
    chapters:
      - file: book/ja/1-1-risk
      - file: book/ja/1-2-projections
      - file: book/ja/1-3-convexity
      - file: book/ja/1-4-descent
  - caption: 2 線形モデル
    chapters:
      - file: book/ja/2-1-least-squares
      - file: book/ja/2-2-ridge
      - file: book/ja/2-3-lasso
      - file: book/ja/2-4-logistic
      - file: book/ja/2-5-softmax
      - file: book/ja/2-6-standardisation
      - file: book/ja/2-7-evaluation
  - caption: 3 統計的推測
    chapters:
      - file: book/ja/3-1-intervals
      - file: book/ja/3-2-diagnostics
      - file: book/ja/3-3-glm
      - file: book/ja/3-4-selection
      - file: book/ja/3-5-priors
  - caption: 付録
    chapters:
      - file: book/ja/your-own-data
      - file: book/ja/other-libraries
      - file: book/ja/numerics
      - file: book/ja/sliders
      - file: book/ja/results
      - file: book/ja/notation
      - file: book/ja/glossary
      - file: book/ja/data-sets
      - file: book/ja/references
      - file: book/ja/api
