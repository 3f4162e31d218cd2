(define (domain empty))
