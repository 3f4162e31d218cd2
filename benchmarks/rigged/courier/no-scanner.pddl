(define (domain no-scanner)
  (:types parcel)
  (:action scan :parameters (?p - parcel)))
