# The judging half of check-layers. It reads these lines, the parts first and in their order:
#   part NAME
#   upcall PART FUNCTION
#   include FILE PART/HEADER
#   symbol FILE NAME TYPE ...     (nm's type: U if the file only uses the symbol)

BEGIN { MOST_UPCALLS = 30 }

function complain(problem) {
    print problem
    status = 1
}

function part_of(file,    folders) {
    sub(/^(vm|include\/vitro)\//, "", file)
    split(file, folders, "/")
    if (!(folders[1] in rank)) {
        complain("The table of parts in docs/architecture.md has no row for " folders[1])
        rank[folders[1]] = ++part_count
    }
    return folders[1]
}

function check_use(file, name,    user, owner) {
    user = part_of(file)
    owner = owners[name]
    if (owner == "" || rank[owner] <= rank[user]) return
    if ((user, name) in upcalls) {
        upcalls[user, name] = owner
    } else {
        complain(file " uses " name ", but " owner " lies above " user)
    }
}

$1 == "part" { rank[$2] = ++part_count }

$1 == "upcall" { upcalls[$2, $3] = "" }

$1 == "include" && rank[part_of($3)] > rank[part_of($2)] {
    complain($2 " includes " $3 ".h, but " part_of($3) " lies above " part_of($2))
}

$1 == "symbol" && $4 == "U" { uses[$2, $3] = 1 }

# The command and the chooser are linked apart from the library, and may define a name again.
$1 == "symbol" && $4 != "U" && !($3 in owners) { owners[$3] = part_of($2) }

END {
    for (use in uses) {
        split(use, words, SUBSEP)
        check_use(words[1], words[2])
    }
    for (upcall in upcalls) {
        split(upcall, words, SUBSEP)
        if (upcalls[upcall] == "") {
            complain(words[1] "/upcalls.h declares " words[2] ", which is no upcall of that part")
        } else if (verbose) {
            print words[1] " calls " words[2] " in " upcalls[upcall] | "sort"
        }
        upcall_count++
    }
    if (upcall_count > MOST_UPCALLS) {
        complain("There are " upcall_count " upcalls, and at most " MOST_UPCALLS " are allowed")
    }
    exit status
}
