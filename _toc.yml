format: jb-book
root: index
parts:
  - caption: The course
    chapters:
      - file: melds
      - file: deadwood
      - file: a-turn
      - file: knock-or-gin
      - file: layoffs
      - file: scoring
      - file: variants
      - file: play
      - file: odds
      - file: strategy
      - file: reading
      - file: ending
  - caption: Practice
    chapters:
      - file: today
      - file: drills
      - file: puzzles
      - file: final-test
      - file: progress
      - file: first-deal
  - caption: With real cards
    chapters:
      - file: play-tonight
      - file: rules
      - file: score-my-hand
      - file: score-sheet
      - file: house-rules
  - caption: Write the rules in Python
    chapters:
      - file: python-cards
      - file: python-sets
      - file: python-runs
      - file: python-deadwood
      - file: python-score
      - file: python-bot
  - caption: For teachers
    chapters:
      - file: teachers
      - file: set-work
      - file: assignment
      - file: gradebook
      - file: projector
      - file: lesson-plans
  - caption: Reference
    chapters:
      - file: glossary
      - file: questions
      - file: sources
  - caption: For the curious
    chapters:
      - file: explore
