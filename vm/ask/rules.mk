# Questions write their rows as JSON.

LIBRARIES += -ljson-c
