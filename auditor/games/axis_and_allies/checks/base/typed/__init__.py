"""What a typed log needs besides: the rules that TripleA would have enforced, and what its writer leaves unsaid."""
