#!/bin/sh
# seed.sh SUFFIX FOLDER: copies the project's test inputs that end in .SUFFIX into a fuzzer's corpus.
# The parts of a test that split-file takes apart become a file each.
set -e
suffix=$1 corpus=$2
find tests td docs -type f \( -name "*.$suffix" -o -name '*.test' \) | while read -r file; do
  awk -v stem="$corpus/$(echo "$file" | tr / -)" -v wanted="\\\\.$suffix\$" '
    FNR == 1 { part = FILENAME ~ wanted ? stem : "" }
    /^(\/\/|#|;)--- / { close(part); part = $2 ~ wanted ? stem "-" FNR : ""; next }
    part && !/^(\/\/|#|;) *(RUN|[A-Z][-A-Z0-9]*):/ { print >part }' "$file"
done
