# No objects but a case's own.
apiVersion: v1
kind: List
items: []
