# Copies viewer.html with its style sheet and scripts in place of the links to them. It ends inside
# the element that holds the records, where the tracer goes on writing.

function inline(tag, name,    path, text) {
    path = folder "/" name
    print "<" tag ">"
    while ((getline text < path) > 0) print text
    print "</" tag ">"
}

BEGIN { FS = "\"" }
/^<link rel="stylesheet"/ { inline("style", $4); next }
/^<script src=/ { inline("script", $2); next }
{ print }
/^<script id="records"/ { exit }
