"""An assignment inside a school's system, such as Moodle or Canvas, by SCORM 1.2."""
