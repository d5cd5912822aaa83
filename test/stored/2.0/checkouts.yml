state/checkouts/greeter-e7f09cfb5e/loud-1/unredacted/answers/document-1.md: |
  # Shouting

  Pass the format `shout` to get the greeting in capitals. The default greeting stays as it was.

  ## Example

  ```js
  greet('world', 'shout'); // HELLO, WORLD
  ```
state/checkouts/greeter-e7f09cfb5e/loud-1/unredacted/answers/implement-1.md: Added the format.
state/checkouts/greeter-e7f09cfb5e/loud-1/unredacted/answers/review-1.md: The agent reported an outage.
state/checkouts/greeter-e7f09cfb5e/loud-1/unredacted/answers/scope-1.md: |
  ---
  blast_radius: additive
  files:
    new: [src/formats/shout.js]
    register: [src/registry.js]
  ---
  # Shout the greeting

  ## Findings
  - A format is looked up by name: `formats[format]` (`src/greet.js:5`).
  - Nothing changes letter case today: `grep -rn 'toUpperCase' src/` → 0 hits.

  ## Design
  One new format, registered beside the plain one.

  ## Acceptance
  1. The format shout gives the greeting in capitals.
  2. The default greeting is as it was. (unchanged)
  3. It reads well aloud. (manual)
state/checkouts/greeter-e7f09cfb5e/loud-1/unredacted/answers/verify-1.md: Wrote both checks.
state/checkouts/greeter-e7f09cfb5e/loud-1/work.git/.git: |
  gitdir: .
state/checkouts/greeter-e7f09cfb5e/loud-1/work.git/HEAD: |
  ref: refs/heads/master
state/checkouts/greeter-e7f09cfb5e/loud-1/work.git/config: |
  [core]
  	repositoryformatversion = 0
  	filemode = true
  	bare = true
  [include]
  	path = filters.config
state/checkouts/greeter-e7f09cfb5e/loud-1/work.git/filters.config: |+
  
state/checkouts/greeter-e7f09cfb5e/loud-1/work.git/info/attributes: |
  * !filter
state/checkouts/greeter-e7f09cfb5e/loud-1/work.git/info/exclude: |-
  node_modules/
  __pycache__/
  .pytest_cache/
  .mypy_cache/
  .ruff_cache/
  .phpunit.cache/
  .phpunit.result.cache
  .eslintcache
  .DS_Store
state/checkouts/greeter-e7f09cfb5e/loud-1/work.git/objects/0a/7a57a8906e18de7efd32260f7e9eff4a67d8d1: !!binary |-
  eAF1VNtO20AQ7XO+YsoD
  XtPYbnqhlChtaQi9iBJE
  qFQpiayNPXaWOLtmvQ6k
  wL931k4CAvrmnduZOXPG
  k0xNoPVmt/Ui2AEsMiGN
  F4uCTzKEnQDIKArD5aTM
  QKRSaYREbFzR3tpIMdqs
  EhZPre2QCmOUIdct1nLb
  cxWXGfp4nSttCugAM3ht
  XOh8AvvhG/U7z1F3eYHM
  bTcawc4OfDHLHOGGy+Wd
  BVpwDQ+qhlIZbDeSUkZG
  KPnQxZ7JFrELN8AeF6BO
  nphub+FoVZVtjWSkZGFg
  mPMUm2BB4zFlDc1UFH54
  n3yGPJo2YTget0dSJMBs
  ggsaTaklMItPw1b5Q0El
  CMVGsHtLB0QMr8CB0Ug6
  LlWpkTXyjAAtGSqBXKsI
  C2Kw0wFHTS4wMg583pj3
  oeqrytRlZJT2H3wzZ9XO
  qorjEtlrnMSuxYL5KZqv
  pciMkL+qtVH9Z+3MSQrH
  hf3aO+freF/jZSk01v4N
  wJDTimXchEylTSgQZUVk
  Uvi144h0NljKqFnXQ7nw
  j3+c9LrHvYOz8Kx30P1u
  SRttBWaeB1nkiW9/Z4c/
  g4KGxNjjl2k8HdCLGwyi
  KUYzVZoiSDWiQe29ez/Z
  jd628OPrIFNl7LWCKfI4
  8Dcy9WjEaOol+CHZ47t7
  o631LustXCCJoAP9inHL
  UP9KnmpFmjXLwXI+UVnB
  LPWunwgZMzbDZbXwgdFC
  ptXTFzLKyhgL5thq3pwb
  6lMX3mqN7v0u1JUkMFaB
  bm9XOx3ax9iv5oNnbL4h
  /yk3U9eyxKqFWQpP+oe9
  8Lw3OA+7/ZPz3p9zm1x5
  uU4Xw9a4ineczZpS+kHU
  iqNxyPpIwTcjCVBzYhFt
  m3UGHcNCWFN4pfQMdRha
  pP/5iKYM83W7NC8hAdi7
  scKoLuQlSdzWc6HWB6t0
  s7oRhy7lPnQdSNezPp67
  9hap27WH14a7xj/tW6zq
state/checkouts/greeter-e7f09cfb5e/loud-1/work.git/objects/0f/5d5cb53e3af1e31844632b8bc4b11b969fb657: !!binary |-
  eAGdj0sOwjAMRFnnFN6z
  yY/EkRDiAOw4geO6H6lt
  UHHvT4XEBZjF6G1GesNt
  WSYF78tJNxFwpYpLyD65
  yLFL1efcYcCYRWpfKnMJ
  FPpqXrTJqhBsdDE5sVay
  S6kXj5mODj3GzjISISUr
  naFdx7bBY1qFZ6ENrvMP
  73Njmsf21hu4XBBT8BeE
  sz1i+Cuo8sfUPMe2K+go
  MBzfdFoH8wFRVkog
state/checkouts/greeter-e7f09cfb5e/loud-1/work.git/objects/11/eb4254fbedecccf097e59c82dd068eb3216c0d: !!binary |-
  eAF1VNtS2zAQ7TNfseUB
  y2lsEyhtIZO2FEIvQ4Eh
  dKYzScaj2BtH4EhBlgMp
  8O9dybkApW/W7p49eznr
  Qa4G0Nja3X4V1QCLXEgT
  pKLggxyhFgEZRWG4HJQ5
  iEwqjTAUS1fyYWGkGG3m
  gOm/1mZMiTHJketNtuk/
  eTb85lilZY4h3k6UNgW0
  gBm8NT60PgJ7jNzy69YR
  GvVrMkF9wAtkvt9cW4tq
  NfhsZhOEOy5nD7aQKdfw
  CBtLZbC5NixlYoSSj13s
  BbRIfbh7Qu4SUGnPc8L9
  PRzNs7L1nkyULAx0JzzD
  OljStE+orhmJIoxX4HPk
  yagO3X6/2ZNiCMwCfNBo
  Si2BWX7q3uG7glIQi41g
  K0sLRApvwINeT3o+ZamY
  NfKcCO0w1BAmWiVY0Ehb
  LfDU4BIT48GnpXkPXF0O
  qcvEKB0++mbevJx5Fs9n
  K56h3ZMlCzM0X0qRGyF/
  uj1S/hftzBsWng97lXfM
  F/GhxutSaKz8y0a6nHYs
  0zrkKqtDgSjdIIdFWDmO
  SIedmUzqVT6U0/D4+0n7
  4Li9fx6ft/cPvtmh9dYj
  M55EeRKIr3+uDn9EBTWJ
  acCvs3TUoRc3GCUjTK5U
  aYoo04gGdfB2Z/Au2W7g
  7maUqzINGtEIeRqFSxkH
  1GIyCrY33ye7O4NGb32x
  y2oLl0giaMGpm7id0OmN
  PNOKRGtmndl4oPKC2dH7
  4VDIlLErnLmFd4wWMnPP
  UMgkL1MsmGezBWNuqE5d
  BPM1kvAXO1c3ksiYI93Y
  cDvt2kc/dP3BC7bQkP+M
  m5Fvp8TcwuwIT04P2/FF
  u3MRH5yeXLR/X1iw83Kd
  TbuNvov3vCV3Rj+QSnHU
  DlmfKfiuJwGqmVhGW2aF
  oGOYCmuKb5S+Qh3Hlul/
  PhpTjpNFudQvMQHYu7HC
  cBfymiRu8/lQ6YM53cxv
  xKNLWYUuAul6Fsfz0Fwn
  dfv28JrwsPYXg9e2sQ==
state/checkouts/greeter-e7f09cfb5e/loud-1/work.git/objects/15/5ec6175a09101410b56cf61de5b488b3ff8e94: !!binary |-
  eAErKUpNVTAyMWEwNDAw
  MzFR0EvPLMlMz8svSmVQ
  yZ52dEFBgv6Ma5qKS3Re
  mt3Yu32WiQEQKOjlZOal
  JuekJhYxKJ+3yvhpMeNe
  QKlTgVHJxhpDCYcHUKOC
  XB1dfF31clMYjhXUGx3T
  mWj1p+Ebf+9anx1z1eJy
  ICal5CcXM2RtWtdq+eOm
  oFVv5/U5m/fVPZOcZQk1
  oyAxOTsxPVUvqzg/j0Hp
  4FnhWUE3syTLIye/0L3m
  tGfOhcUQY4qLkhl07+or
  VJbKZmp0bzdQP73Of99W
  1o0Q2ZLU4hKGpHmNxgvK
  eT4/iKl9++6AuVJa62J5
  AINAY3g=
state/checkouts/greeter-e7f09cfb5e/loud-1/work.git/objects/17/216ae19901c290ec05e035db771f79120978ad: !!binary |-
  eAErKUpNVTAyMWEwNDAw
  MzFR0EvPLMlMz8svSmVQ
  yZ52dEFBgv6Ma5qKS3Re
  mt3Yu32WiQEQKOjlZOal
  JuekJhYxKJ+3yvhpMeNe
  QKlTgVHJxhpDCYcHUKOC
  XB1dfF31clMYjhXUGx3T
  mWj1p+Ebf+9anx1z1eJy
  ICal5CcXM2RtWtdq+eOm
  oFVv5/U5m/fVPZOcZQk1
  oyAxOTsxPVUvqzg/j0Hp
  4FnhWUE3syTLIye/0L3m
  tGfOhcUQY4qLkhlmPHnN
  Wdjo4LX/ooVp64VjnBr9
  LjUQ2ZLU4hKGpHmNxgvK
  eT4/iKl9++6AuVJa62J5
  AL0JZH0=
state/checkouts/greeter-e7f09cfb5e/loud-1/work.git/objects/19/b745f90eef117bd81097548690134acff45ca8: !!binary |-
  eAF1VNty0zAQ5TlfsfQB
  yyW26QTKJRNubbgNtEzT
  B2aSjEe2146oIxlJTgml
  /85KTtIOlDdrb2f37Fln
  tcrgYDB4fi/ZBzS1kDYq
  hOFZjbCfABmFsVxmbQ2i
  kkojlGLnyp9tjRSj7SZh
  9a91mFJhzGvkesAG4TBX
  0lhoai4kjEDjj1ZoZEGc
  lEovuTWJdwXhsNdFmoVq
  7d2R3uUie0tVtDXG+LNR
  2hqKvupBh9GnDx/X711T
  YLK/D6/tukG44nJ97dpe
  cQ23ekylsjjsla3MrVDy
  tovdkS2KEK6A/V2AWvjH
  9Ps3vNtUZXsz2Y03bXiF
  fXCgxZyypnYhTJzeJJ8h
  zxd9mM7nw5kUJTCXEBJx
  ttUSmMMfvezyp4JKEIqL
  YL6it4xAFPAQApjNJLG1
  RdbIawJ0ZKgSGq1yNETd
  aASByr5jbgN4tTO/AN+X
  71m3uVU6vvXNgk07mypB
  yG5wSrcPBxZXaN+2orZC
  fvH7ovp32llQmiCEF513
  SUrp4uOdWpx/N8iUNw3K
  og+1qvpgEKUnsjRx53hH
  qp2sZd7v6qFcxZ8/noyP
  Po/fnKVn4zdHHxxps73E
  LpukziPx/tfF8afE0JBY
  RPxHVSwm9OIWk3yB+QXp
  0SSVRrSoo8dPssN8cIDP
  HyW1aovoIFkgL5J4J/qI
  RswXUXbI88On2bPZ3naX
  3f6/I13DCE49446h00v5
  VasGtV1P1stM1YY56sO4
  FLJg7ALXfuETq4Ws/DMW
  Mq/bAg0LXLWIroj61Cba
  rDG8oUpduqNjHvTBA7/T
  qXvMYz8f3GGLLfm/crsI
  HUvML8xReHJ6PE7Px5Pz
  9Oj05Hz87dwley/X1Wp6
  MPfxQbBbU0W/m05xNA5Z
  /1Lw1UwCdJw4RNdml0HH
  sBLOlF4qfYE6TR3S/3xE
  U43Ntl2al5AA3N04Yfh7
  uE8Sd/VC6PTBvG42NxLQ
  pdyEbgPperbHcz3cI3WH
  7vCGcN37Azcyxpc=
state/checkouts/greeter-e7f09cfb5e/loud-1/work.git/objects/19/be168c2614c4d6b277d83847eebf9bcc93a3fb: !!binary |-
  eAErKUpNVTAyMWEwNDAw
  MzFR0EvPLMlMz8svSmVQ
  yZ52dEFBgv6Ma5qKS3Re
  mt3Yu32WiQEQKOjlZOal
  JuekJhYxKJyR32vWenzH
  REWvQLbFn5ivT6y7CzUq
  yNXRxddVLzeF4VhBvdEx
  nYlWfxq+8feu9dkxVy0u
  B2JSSn5yMUPWpnWtlj9u
  Clr1dl6fs3lf3TPJWZZQ
  MwoSk7MT01P1sorz8xiU
  Dp4VnhV0M0uyPHLyC91r
  TnvmXFgMMaa4KJlB966+
  QmWpbKZG93YD9dPr/Pdt
  Zd0IkS1JLS5hSJrXaLyg
  nOfzg5jat+8OmCultS6W
  BwAB2WQ6
state/checkouts/greeter-e7f09cfb5e/loud-1/work.git/objects/23/cf3a68f93898de507542703274b17c311840e0: !!binary |-
  eAErKUpNVTA0MGAwMQAC
  heSM1OTsYoaXB1+83XOR
  f5epE599+nt/ztlbilZB
  FBSlFpamFpcUM1gy7Jyu
  rjehR2PXAYFpXX6G/J+P
  xUKUFBekJhcz6DJc8VvY
  dKhU4YHeNL2SepUOu9kP
  AamhKb8=
state/checkouts/greeter-e7f09cfb5e/loud-1/work.git/objects/27/581615bd69edfc4517c6114a38a92a73435f04: !!binary |-
  eAGdjjsOwjAQBal9iu1p
  /MPeSAhxAHrq9XpNIkIc
  Oeb+REhcgFeMphnpcX29
  pg7WxkNvImCGJCYg22A8
  +xySjTGjQx9FUhkS8+DI
  laRWarJ0cNobH4xoLdGE
  UMRipJ2uoM+akQgpaMmK
  3n2sDW7TIjwLNTjPP73O
  lWke69YvYOKAGJw9IRz1
  PsXfg13+SNW9tidMC6yt
  Pppsm/oAuolJZA==
state/checkouts/greeter-e7f09cfb5e/loud-1/work.git/objects/2a/047ecd0246d40c34da85a2cb3a1c1f1625bc5f: !!binary |-
  eAErKUpNVTAyNGYwNDAw
  MzFR0EvPLMlMz8svSmVQ
  yZ52dEFBgv6Ma5qKS3Re
  mt3Yu32WiQEQKOjlZOal
  JuekJhYxKJyR32vWenzH
  REWvQLbFn5ivT6y7CzUq
  yNXRxddVLzeF4VhBvdEx
  nYlWfxq+8feu9dkxVy0u
  B6qoIDE5OzE9VS+rOD+P
  QengWeFZQTezJMsjJ7/Q
  vea0Z86FxRAbi4uSGXTv
  6itUlspmanRvN1A/vc5/
  31bWjRDZktTiEoakeY3G
  C8p5Pj+IqX377oC5Ulrr
  YnkAQlJWiw==
state/checkouts/greeter-e7f09cfb5e/loud-1/work.git/objects/2a/5072776f4b95969c086670031d4f534ff31eb1: !!binary |-
  eAGdjjsOwjAQBal9iu1p
  /MNeSwhxAHrq9XpDIkIc
  Oeb+REhcgFeMphnpcX29
  pg7WxkNvImBSFhOQbTCe
  fQnZxljQoY8ieUiZOTly
  Q1YrNVk6OO2ND0a0lmhC
  GMRipJ1uQF80IxFS0FIU
  vftYG9ymRXgWanCef3qd
  K9M81q1fwMSEGJw9JTjq
  fYq/B7v8kap7bU+YFlhb
  fTTZNvUBuvhJZg==
state/checkouts/greeter-e7f09cfb5e/loud-1/work.git/objects/2a/764f7bc18633b7b79cfd71059af4e8230feb3f: !!binary |-
  eAF1VG1T00AQ9nN/xcoH
  csEmoVNBoVMVob6NAkP5
  4EzbyaTJJj1I78LdpViR
  /+7epS2o+C23u8++PLtP
  pqWcQqe7f/As2gHUJRcm
  yLhOpiXCTgRk5NokYlqX
  wAshFULON6709dpIMcqs
  AIt/rb2YEmNaYqK6rOv3
  Uim0gapMuIA+KLypuULm
  hVEu1TwxOnIuz++1HgNf
  roF6JmvzNNC5LPAP5J7f
  m8usLjHEH5VURhP4rgVN
  B236cLB2655w0c4OvDPL
  CuEuEct7O9QiUfCokVhI
  g71WXovUcCkeu9gTaJ75
  cAfs7wTUwj+mX7/gwyor
  2xqLhqZRlRTYBls0mxBq
  ZGZch/ED+AKTdNaG0WTS
  GwueA7MAn2g1tRLAbP3+
  mwY/4pSCqtgI5jI6Sx94
  Bi/Ag/FYEHnrygqTkgpa
  MmQOlZIpaqKu3wdPTq8w
  NR683ZgPwfXlelZ1aqQK
  H30zb9XOKovns4c6ud2H
  LRYWaN7XvDRcfHP7ovxP
  2pmXa8+Hw8Y7pztq4sPN
  LVn/ZpBRUlUosjaUsmiD
  RhSOyFyHjeMD3fRwKdJ2
  kw/FIvz6+XRw/HVwdBFf
  DI6OP1nSxluRmVdRmQb8
  48/rky+RpiExC5KbIpsN
  6ZUYjNIZptd0njoqFKJB
  Fbzcm+6n3Q4e7EalrLOg
  E80wyaJwI4mARkxnQXf3
  VXqwN+2Mt9a7bPZ/haSV
  Ppw5xi1DZ7fiXMkKlVkO
  l/OpLDWz1PthzkXG2DUu
  3cKHRnFRuGfIRVrWGWrm
  2WwBaYz6VDpYrdF/oEre
  WkkyV3R72+10ZB+T0M0H
  T9hCQ/7zxMx8yxJzC7MU
  np6dDOLLwfAyPj47vRx8
  v7Rg501UsRh1Ji7e8zZr
  Kuhn1FwcjUPWvy74biwA
  Gk5sRdtmgyAxLLg1xbdS
  XaOKY1vpfz6iqcRq3S7N
  S5UArG7sYTg9PKcTt/l8
  aO6DubtZacQjpTyErgNJ
  PWvx3Pe26Lp9K7we3Ld+
  A7F/0Dg=
state/checkouts/greeter-e7f09cfb5e/loud-1/work.git/objects/2d/00d44ea182c27520e02e962e747f24883e9be1: !!binary |-
  eAErKUpNVTA2ZTA0MDAz
  MVHIyS9N0ctNYfg4N/wt
  S80JDrmqx6GqN5Vvsjzf
  /xQAM2AQtg==
state/checkouts/greeter-e7f09cfb5e/loud-1/work.git/objects/2f/625b0c999c6343abfdcd64106cd4fa103b20c2: !!binary |-
  eAErKUpNVTAzYTA0MDAz
  MVEw1MsqZnj0XvtPf9b6
  epPHWq82u9q+0Hsw6wJU
  3ggkfyVMLOmUdx7798ZJ
  ndM0lh1KD3lTDADRsh0w
state/checkouts/greeter-e7f09cfb5e/loud-1/work.git/objects/37/0df51a85cc6f0a820acdde65390c5b56159566: !!binary |-
  eAErKUpNVTAyNGYwNDAw
  MzFR0EvPLMlMz8svSmVQ
  yZ52dEFBgv6Ma5qKS3Re
  mt3Yu32WiQEQKOjlZOal
  JuekJhYxPFiho94ipxNt
  OW3mC6vzWxw1e5K6oEYF
  uTq6+Lrq5aYwHCuoNzqm
  M9HqT8M3/t61PjvmqsXl
  QBUVJCZnJ6an6mUV5+cx
  KB08Kzwr6GaWZHnk5Be6
  15z2zLmwGGJjcVEyg+5d
  fYXKUtlMje7tBuqn1/nv
  28q6ESJbklpcwpA0r9F4
  QTnP5wcxtW/fHTBXSmtd
  LA8A2d1Vzg==
state/checkouts/greeter-e7f09cfb5e/loud-1/work.git/objects/39/eda749451e61c74ebdf338d7cc009990a13c3b: !!binary |-
  eAF1VG1v2zYQ3mf/ims+
  VFRqSUvapm0Mb+tSd93Q
  JUWcAQNsQ6Cks8yaJlWK
  suem+e87UpITIO0nSffy
  3N1zzymTOoOTF6dvfkqO
  AWsplI0KUfNMIhwnQEZR
  W66yRoIolTYIS3Fw5a97
  I8UY2yVsH1tHKQFjLpGb
  U3YajnKtagtLbTbc1jAG
  g18aYZAFcWKwpIpmH4Sj
  wWCji0ZijP9V2vjAZaNy
  K7SC0iBapvgGhx0OwQSV
  5EIFIdwOAMQS2JOuxKx9
  LkKwK6N3oHAHE2O0YcE/
  aq30TnUg5xDAs+6dGgDq
  zDam99Y9Dgs+oJR66KNd
  ExR7R/0mx8fwm91XCLdc
  7e8cIVtu4MH0qdIWR4PD
  HA9c7DvZoqBhgD2I8gA0
  6yPTt2/wvmOHHc1VS/Gs
  4iUx5IoWC8qa2ZWo4/Q+
  +Rp5vhrCbLEYzZWjzCWE
  /djM1R//0ubPBEFQFRfB
  PKK3jEEUxFkA8zlRTyht
  ZYNcUkFHhl5CZXSONa16
  TFvS2WfMbQC/HszntBfq
  y2eaJrfaPHxnQbeFDiUI
  2X2dZasfLuMS7e+NkFao
  v71sCN818cjOgmVNGjlv
  vRtSTBsfH1To/IdBZryq
  UBVDkLocQo2oPJHLOm4d
  7+kepnuVD1s8VNv445+X
  k4uPk7fX6fXk7cUHR9r8
  KLGbKpF5JP74un73V1LT
  kFhE/EtZrKb0xS0m+Qrz
  tW5snXh5o4levMzO8ucn
  +ObnROqmiE6SFfIiiQ/n
  FNGI+SrKznh+9ip7PT/q
  d9lu4TPSnY3hyjPumLja
  qU9GV2jsfrrfZFrWzFEf
  xkuhCsbWuPcLn1ojVOk/
  Y6Fy2RRYs8ChRXSy1Kep
  o26N4T1V7o7GwHzRp0/9
  TmfuYxH7+eA7ttiS/xO3
  q9CxxPzCHIWXV+8m6c1k
  epNeXF3eTP69ccney025
  nZ3QKVN8EBzWVNKPrFUc
  jUPWTjK9gm/nCqDlxFV0
  bbYZdAxb4UzpTps1mjR1
  lX7kI5okVn27NC9Van81
  Thj+Hp6QxB1eCK0+mNdN
  dyPu78IOoX0gXU9/PHej
  I1J36Noewd3gf3h95U4=
state/checkouts/greeter-e7f09cfb5e/loud-1/work.git/objects/4b/0f75316af753841c14b825853646139c263a5a: !!binary |-
  eAFLyslPUjA3ZKhWyExT
  0HDKz89JTczTMNDUVKhW
  yM1PKc1J1UutKMgvKilW
  sFXQKEmtKNFUsLVTADH0
  SvJDCwpSi5wTi1M1NK25
  ahVquQDo+xku
state/checkouts/greeter-e7f09cfb5e/loud-1/work.git/objects/50/ce3caa1eb9058118396d9920b53aa2fa7aacc4: !!binary |-
  eAF1VNtO20AQ7TNfMeUB
  r2lsN72klChtKYReRAki
  VKqURNbanjhLnF2zXgdS
  4N87a+eCgL5553Zmzpxx
  lKkImm9azRfBLmCRCWm8
  RBQ8yhB2AyCjKAyXUZmB
  SKXSCGOxdsV7KyPFaLNM
  mD+1tkMqjHGGXDdZ023P
  VFJm6ONNrrQpoAPM4I1x
  ofMJ7Idv1O88R33IC2Ru
  e2sr2N2FL2aRI9xyubi3
  QHOu4UHVUCqD7a1xKWMj
  lHzoYs9ki8SFW2CPC1An
  T0x3d3C8rMq2hzJWsjAw
  yHmKDbCgyYiyBmYiCj/c
  JJ8jjycNGIxG7aEUY2A2
  wQWNptQSmMWnYav8gaAS
  hGIj2MbSAZHAK3BgOJSO
  S1VqZI08I0BLhhpDrlWM
  BTHY6YCjokuMjQOf1+Z9
  qPqqMnUZG6X9B9/MWbaz
  rOK4RPYKZ2zXYsH8FM3X
  UmRGyF/V2qj+s3bmjAvH
  hf3aO+OreF/jVSk01v41
  wIDTimXSgEylDSgQZUXk
  uPBrxzHprL+QcaOuh3Lu
  n/w47R6edA/Ow/PuweF3
  S9pwOzCzPMhiT3z7Oz36
  GRQ0JCYev0qTSZ9e3GAQ
  TzCeqtIUQaoRDWrv3fuo
  Fb9t4sfXQabKxGsGE+RJ
  4K9l6tGI8cSLWjxufYj2
  hturXdZbuEQSQQd6FeOW
  od61PNOKNGsW/cUsUlnB
  LPWuPxYyYWyKi2rhfaOF
  TKunL2SclQkWzLHVvBk3
  1KcuvOUa3c0u1LUkMFaB
  7uxUOx3Yx8iv5oNnbL4h
  /xk3E9eyxKqFWQpPe0fd
  8KLbvwgPe6cX3T8XNrny
  cp3OB81RFe846zWl9IOo
  FUfjkPWRgm+HEqDmxCLa
  NusMOoa5sKbwWukp6jC0
  SP/zEU0Z5qt2aV5CArB3
  Y4VRXchLkrit50KtD1bp
  ZnkjDl3KJnQVSNezOp77
  9jap27WH14b7rX/W8aze
state/checkouts/greeter-e7f09cfb5e/loud-1/work.git/objects/5a/da24c186d9fd396c774f91dce03298d6bdfa70: !!binary |-
  eAF1VNtS2zAQ7XO+YssD
  lmlsE+gFyKQthfQ2LXQI
  nelMkvEo9toRcaRUlgMp
  8O9dyUlIW/pm7e7Zs5ez
  HhVqBK29w/0n0Q5gWQhp
  glSUfFQg7ERARlEaLkdV
  ASKXSiNkYu1KDlZGitFm
  CZj/a23HlBiTArneZbv+
  H8+W356qtCowxJuZ0qaE
  DjCDN8aHzmtgm8g9v2kd
  oVHfZzPUJ7xE5vvtRiPa
  2YG3ZjFDuOVycW8LmXMN
  G9hYKoPtRlbJxAglN13s
  EbRIfbj9g9wloNL+zgl3
  d/B+mZVtDWSiZGmgP+M5
  NsGSpkNC9c1YlGH8AL5A
  noyb0B8O2wMpMmAW4ING
  U2kJzPJT9w7fF5SCWGwE
  e7B0QKTwDDwYDKTnU5aa
  WSMviNAOQ2Uw0yrBkkba
  6YCnRleYGA/erM1H4Opy
  SF0lRulw45t5y3KWWTyf
  PfBkdk+WLMzRvKtEYYT8
  6vZI+R+1My8rPR+Oau+U
  r+JDjT8robH2rxvpc9qx
  TJtQqLwJJaJ0g8zKsHa8
  Jx32FjJp1vlQzsMvn866
  J1+6xxfxRff45KMd2mAr
  MtNZVCSB+PBrcvo5KqlJ
  TAP+M0/HPXpxg1EyxmSi
  KlNGuUY0qIPnL0Yvk/0W
  Hu5GharSoBWNkadRuJZx
  QC0m4yA5ePX88CB7Ndha
  7bLewhWSCDpw7iZuJ3R+
  Lb9pRaI1i95iOlJFyezo
  /TATMmVsggu38J7RQubu
  GQqZFFWKJfNstmDKDdWp
  y2C5RhL+aufqWhIZc6Tb
  226nffsYhq4/eMQWGvJ/
  42bs2ykxtzA7wrPz0258
  2e1dxifnZ5fdH5cW7Lxc
  5/N+a+jiPW/NndMPpFYc
  tUPWvxR8O5AA9Uwsoy2z
  RtAxzIU1xddKT1DHsWX6
  n4/GVOBsVS71S0wA9m6s
  MNyFPCWJ23w+1PpgTjfL
  G/HoUh5CV4F0PavjuW9v
  kbp9e3htuG/8Bqybtsc=
state/checkouts/greeter-e7f09cfb5e/loud-1/work.git/objects/5b/83521f5f883bf62bd56c59a405b7e2b64779ad: !!binary |-
  eAErKUpNVTAyNGYwNDAw
  MzFR0EvPLMlMz8svSmVQ
  yZ52dEFBgv6Ma5qKS3Re
  mt3Yu32WiQEQKOjlZOal
  JuekJhYxPFiho94ipxNt
  OW3mC6vzWxw1e5K6oEYF
  uTq6+Lrq5aYwHCuoNzqm
  M9HqT8M3/t61PjvmqsXl
  QBUVJCZnJ6an6mUV5+cx
  KB08Kzwr6GaWZHnk5Be6
  15z2zLmwGGJjcVEyQy7L
  ar4PX1xu/pA53fZa7o5/
  gLUHI0S2JLW4hCFpXqPx
  gnKezw9iat++O2CulNa6
  WB4AFwNW5w==
state/checkouts/greeter-e7f09cfb5e/loud-1/work.git/objects/5c/45b5734bd35094ff200e338452fa688192e9e9: !!binary |-
  eAF1VNty0zAQ5TlfsfQB
  yyW26QRKIRNubcploO00
  fWAmyXgUe+2IOpIrySmh
  9N9ZyUnagfJm7e3snj3r
  WaVmsNfrvXqU7AKaSkgb
  5cLwWYWwmwAZhbFczpoK
  RCmVRijE1pUdbIwUo+06
  YfmvtZ9SYcwq5LrHemE/
  U9JYqCsuJAxA41UjNLIg
  TgqlF9yaxLuCsN9pI81c
  NfbhSO9ykZ2FypsKY/xZ
  K20NRd90oMXo0oeP63Zu
  KTDZ3YV3dlUj3HC5unVt
  L7mGez2mUlnsd4pGZlYo
  ed/FHsgWeQg3wP4uQC38
  Y/r9G47XVdnORLbjjWte
  YhccaD6lrLGdCxOnd8nn
  yLN5F8bTaX8iRQHMJYRE
  nG20BObwB2/a/LGgEoTi
  Ipiv6C0DEDk8hQAmE0ls
  bZA18ooAHRmqgFqrDA1R
  NxhAoGY/MLMBvN2aX4Pv
  y/esm8wqHd/7ZsG6nXWV
  IGR3OIXbhwOLS7QfGlFZ
  Ib/5fVH9B+0sKEwQwuvW
  uyCltPHxVi3Ovx1kzOsa
  Zd6FSpVdMIjSE1mYuHUc
  k2pHK5l123ool/HXzyfD
  w6/D9+fp+fD94SdH2mQn
  sYs6qbJIfPx1efQlMTQk
  5hG/KvP5iF7cYpLNMbsk
  PZqk1IgWdfT8xWw/6+3h
  q2dJpZo82kvmyPMk3oo+
  ohGzeVTgy+KA7x9Mdja7
  bPf/A+kaBnDqGXcMnV7L
  M61q1HY1Wi1mqjLMUR/G
  hZA5Y5e48gsfWS1k6Z+x
  kFnV5GhY4KpFdEXUpzbR
  eo3hHVXq2h0d86BPnvid
  jt1jGvv54AFbbMl/xu08
  dCwxvzBH4cnp0TC9GI4u
  0sPTk4vh9wuX7L1cl8vx
  3tTHB8F2TSX9blrF0Thk
  /UvBNxMJ0HLiEF2bbQYd
  w1I4U3qt9CXqNHVI//MR
  TRXWm3ZpXkICcHfjhOHv
  4TFJ3NULodUH87pZ30hA
  l3IXugmk69kcz21/h9Qd
  usPrw23nD02cxqM=
state/checkouts/greeter-e7f09cfb5e/loud-1/work.git/objects/5c/6b11d97d02ac9ad77b87c247eced76371d61b5: !!binary |-
  eAFLyslPUjA1YdDX4srN
  TynNSdVLrSjILyopVrBV
  0ChJrSjRVLC1UwAx9Ery
  QwsKUoucE4tTNTStubi0
  9LkAa4ITBA==
state/checkouts/greeter-e7f09cfb5e/loud-1/work.git/objects/5e/038597154092980eccc8b68a4990486b47dcf9: !!binary |-
  eAFLyslPUjA0NGNIzs8r
  LlEoyEnMzFOwVShKLSzN
  LErVUNfTT8svyk0sKdYH
  S6lrWnNBVBZn5JeWYFcJ
  lgKp5MrNTynNSdVLrSjI
  LyopBqqu5lKA2KHDVWvN
  BQBVbClh
state/checkouts/greeter-e7f09cfb5e/loud-1/work.git/objects/66/822e8108b24e8e3e3b005928249c1a3c643d8b: !!binary |-
  eAF1VNtS2zAQ7TNfseUB
  yzS2CbRQmklbCqGXocAQ
  OtOZJOOR7Y0jcKQgy4EU
  +Peu5CRcSt+s3T179nLW
  SaESaG7ubr2K1gHLQkgT
  ZKLkSYGwHgEZRWm4TKoC
  RC6VRhiKpSt9vzBSjDZz
  wPRfayumxJgWyPUG2/Cf
  PJt+a6yyqsAQbyZKmxLa
  wAzeGB/aH4E9Rm76DesI
  jfo1maDe5yUy32+trETr
  6/DZzCYIt1zO7m0hU67h
  ETaWymBrZVjJ1AglH7vY
  C2iR+XD7hNwloNKe54S7
  OzicZ2WrfZkqWRroTXiO
  DbCk2YBQPTMSZRg/gM+Q
  p6MG9AaDVl+KITAL8EGj
  qbQEZvmpe4fvCUpBLDaC
  PVjaIDJ4Ax70+9LzKUvN
  rJEXRGiHoYYw0SrFkkba
  boOnkgtMjQefluYP4Opy
  SF2lRunw0Tfz5uXMs3g+
  e+AZ2j1ZsjBH86UShRHy
  p9sj5X/Rzrxh6fnwofaO
  +SI+1HhVCY21f9lIj9OO
  ZdaAQuUNKBGlG+SwDGvH
  IemwO5Npo86HchoefT/u
  7B919s7is87e/jc7tP5q
  ZMaTqEgD8fXP5cGPqKQm
  MQv4VZ6NuvTiBqN0hOml
  qkwZ5RrRoA7evku2060m
  7m5EhaqyoBmNkGdRuJRx
  QC2moyDZzpJkJ9vpry52
  WW/hAkkEbThxE7cTOrmW
  p1qRaM2sOxsnqiiZHb0f
  DoXMGLvEmVt412ghc/cM
  hUyLKsOSeTZbMOaG6tRl
  MF8jCX+xc3UtiYw50rU1
  t9OefQxC1x+8YAsN+U+5
  Gfl2SswtzI7w+OSgE593
  uufx/snxeef3uQU7L9f5
  tNccuHjPW3Ln9AOpFUft
  kPWZgm/7EqCeiWW0ZdYI
  OoapsKb4WulL1HFsmf7n
  ozEVOFmUS/0SE4C9GysM
  dyGvSeI2nw+1PpjTzfxG
  PLqUh9BFIF3P4njuW6uk
  bt8eXgvuV/4Ck4W3RQ==
state/checkouts/greeter-e7f09cfb5e/loud-1/work.git/objects/6a/b2ae8539f8d9113a8d89d79cb3be7ee6199a39: !!binary |-
  eAErKUpNVTA2ZTA0MDAz
  MVHIyS9N0ctNYZAVfpfh
  Es30s8VzTcMzsduqVwNW
  5AMAIjkPjA==
state/checkouts/greeter-e7f09cfb5e/loud-1/work.git/objects/76/b2c37ffec12d0416a4177c4a9d729e1cf338f5: !!binary |-
  eAErKUpNVTAyNGYwNDAw
  MzFR0EvPLMlMz8svSmVQ
  yZ52dEFBgv6Ma5qKS3Re
  mt3Yu32WiQEQKOjlZOal
  JuekJhYxKJ+3yvhpMeNe
  QKlTgVHJxhpDCYcHUKOC
  XB1dfF31clMYjhXUGx3T
  mWj1p+Ebf+9anx1z1eJy
  oIoKEpOzE9NT9bKK8/MY
  lA6eFZ4VdDNLsjxy8gvd
  a0575lxYDLGxuCiZYcaT
  15yFjQ5e+y9amLZeOMap
  0e9SA5EtSS0uYUia12i8
  oJzn84OY2rfvDpgrpbUu
  lgcAFQ9Wzg==
state/checkouts/greeter-e7f09cfb5e/loud-1/work.git/objects/87/6239b574b8dfeb10e1d6d2e9ef2d60fea275c1: !!binary |-
  eAF1VNtu20YQ7bO+YuKH
  cOmIZO3cHAtqmzpK0yK1
  A8sFCkgCsSKH1EarXWa5
  lKo4/vfOLknZgJMnknM5
  M3PmDJdSL+Hkxembn5Jj
  wFoKZaNc1HwpEY4TIKOo
  LVfLRoIolTYIhTi4srPe
  SDHGdgnbx9ZRSsCYSeTm
  lJ2Go0yr2kKhzYbbGsZg
  8EsjDLIgTgyWVNHsg3A0
  GGx03kiM8b9KGx9YNCqz
  QisoDaJlim9w2OEQTFBJ
  LlQQwu0AQBTAnnQlZu1z
  EYJdGb0DhTuYGKMNC/5R
  a6V3qgM5hwCede/UAFBn
  tjG9t+5xWPABpdRDH+2a
  oNg76jc5Pobf7L5CuOVq
  f+cI2XIDD6ZPlbY4Ghzm
  eOBi38kWOQ0D7EGUB6BZ
  H5m+fYP3HTvsaK5aimcV
  L4khVzRfUNbMrkQdp/fJ
  18iz1RBmi8VorhxlLiHs
  x2au/viXNn8mCIKquAjm
  Eb1lDCInzgKYz4l6Qmkr
  G+SSCjoydAGV0RnWtOox
  bUkvP2NmA/j1YD6nvVBf
  PtM0mdXm4TsLui10KEHI
  7usUrX64jEu0vzdCWqH+
  9rIhfNfEIzsLipo0ct56
  N6SYNj4+qND5D4PMeFWh
  yocgdTmEGlF5Ios6bh3v
  6R6me5UNWzxU2/jjn5eT
  i4+Tt9fp9eTtxQdH2vwo
  sZsqkVkk/vi6fvdXUtOQ
  mEf8S5mvpvTFLSbZCrO1
  bmydeHmjiV68XL7Knp/g
  m58TqZs8OklWyPMkPpxT
  RCNmq6jA18UZf3U2P+p3
  2W7hM9KdjeHKM+6YuNqp
  T0ZXaOx+ut8stayZoz6M
  C6Fyxta49wufWiNU6T9j
  oTLZ5FizwKFFdLLUp6mj
  bo3hPVXujsbAfNGnT/1O
  Z+5jEfv54Du22JL/E7er
  0LHE/MIchZdX7ybpzWR6
  k15cXd5M/r1xyd7LTbmd
  ndApU3wQHNZU0o+sVRyN
  Q9ZOMr2Cb+cKoOXEVXRt
  thl0DFvhTOlOmzWaNHWV
  fuQjmiRWfbs0L1VqfzVO
  GP4enpDEHV4IrT6Y1013
  I+7vwg6hfSBdT388d6Mj
  Unfo2h7B3eB/juflWg==
state/checkouts/greeter-e7f09cfb5e/loud-1/work.git/objects/98/e4eb097181404abfd1383585d0c609288f447c: !!binary |-
  eAErKUpNVTA0sGQwMQAC
  hbT8otzEkmKGhrPl67Yl
  W17K+8Dx5U7LkhCbLcKb
  DA0MzExMFNKBOkr0sooZ
  di6Y+etPmDL/oaNnDK5G
  ONy4tkPhFVRNUWp6ZnFJ
  USVIWcSlKRdWSZ0tWjeN
  8cqp72k2UmsqSgH4QTJM
state/checkouts/greeter-e7f09cfb5e/loud-1/work.git/objects/9b/b4896f8435f6054c8a378f5c29769f077fe37c: !!binary |-
  eAF1VNtS2zAQ7XO+YstD
  LdPYLhNa2mbSG6S3ocAQ
  HjqTZDy+rB0VR3IlOTQN
  /HtXchIYoG/W3s7u2T1O
  K5nCXu/l/pNoF1BXXJgg
  5zpJK4TdCMjItUlE2lTA
  SyEVQsG3ruz1xkgxyqwT
  Fg+t/ZgKY1Zhonqs5/cz
  KbSBukq4gAEo/N1whcwL
  o0KqeWJ05Fye3++0kXom
  G/N4pHPZyM5djH2/P5d5
  U2GIf2qpjKbkVQdayC59
  uLRu54byot1d+GCWNcIq
  EcsbO8UiUXCnXCykwX6n
  aERmuBR3XeyRbJ77sAJ2
  vwC18MB0fQ2f11XZzkS0
  047rpMQuWNB8SlljM+M6
  jG+TzzHJZl0YT6f9ieAF
  MJvgE4+mUQKYxR+8a/PH
  nEoQio1grqKzDIDn8Bw8
  mEwEkbdBVphUBGjJkAXU
  SmaoibrBADyZ/sLMePB+
  a34Lri/Xs2oyI1V455t5
  63bWVTyf3eIUdh8WLCzR
  fGp4Zbj44fZF9R+1M6/Q
  ng9vW++cDqeND7fHY/3b
  QcZJXaPIu1DJsgsaUTgi
  Cx22js90xKOlyLptPRSL
  8PjbyfDwePjxPD4ffjz8
  akmb7ERmXkdVFvAvfy+P
  vkeahsQ8SH6X+WxEr8Rg
  lM0wu6Tz1FGpEA2qYP9l
  +irr7eGbF1ElmzzYi2aY
  5FG41UBAI2azIH2Vp+lB
  fjDZ2eyy3f8vJHEM4NQx
  bhk6vRJnStaozHK0nKey
  0sxS74cFFzljl7h0Cx8Z
  xUXpniEXWdXkqJlnqwUk
  KupT6WC9Rv+WKnllNcgc
  6LNnbqdj+5iGbj54xBYa
  8p8lZuZblphbmKXw5PRo
  GF8MRxfx4enJxfDnhU12
  3kSVi/He1MV73nZNJf19
  2oujcch674JXEwHQcmIR
  bZttBolhwa0pvpLqElUc
  W6T/+YimCutNuzQvIQFY
  3djDcHp4Sidu6/nQ3gdz
  d7PWiEdKuQ3dBJJ6NuK5
  6e/QdftWeH246fwD6XLL
  xA==
state/checkouts/greeter-e7f09cfb5e/loud-1/work.git/objects/a1/de44ab2d6a2787cb06d93ac4166e66c13f8ff8: !!binary |-
  eAGdjjsOwjAQBal9iu1p
  dhN/NhJCHICeeuOsSUQS
  R465PxESF+AVo2lGejEv
  y1ShacKpFlUg5zR6Ck6w
  IyRL2Dsfk6dBXW+Z+zYl
  1s6aTYquFVq0ZD0pogby
  PmnDQQ62ie2AkUVYPOpg
  5F3HXOA+rRpnlQKX+ae3
  OUeZx7zXK1DomH3bOIYz
  HjPxe7DqH6l55PKCaYWt
  5GfRfTcfGvpIlw==
state/checkouts/greeter-e7f09cfb5e/loud-1/work.git/objects/a2/c1b743f0c523dff6e3cf273b9836f34fd41e1e: !!binary |-
  eAGdjjEOwjAMRZlzCu8s
  TtI4qYQQB2BnNo5LK0pT
  peH+VEhcgD88veVJX8rr
  NTVwLh5aVQUfMQ/Bcgoi
  NCAnhyw5KwXfo4R7IBv6
  QGRWrro08NjZjqwiarRE
  g7oUeacfUpdREnNiQs2G
  320sFa7TojIrVzjNP73M
  RXgey9bOYGOfEnkXPBxx
  n5HvwaZ/pOZW6hOmBdZa
  HlW3zXwATqpIvA==
state/checkouts/greeter-e7f09cfb5e/loud-1/work.git/objects/aa/e493e2c40b39e392bbce63ead5db81d3d032a5: !!binary |-
  eAF1VNty2jAQ7TNfsc1D
  LafYboY0N4beUnqbNsmE
  PHQGGI+x10bBSK4kk9I0
  /96VDISm6Zu1u2cvZ/d4
  UsoJ7HUOjp9Eu4C65MIE
  GdfJpETYjYCMXJtETOoS
  eCGkQsj5xpUerY0Uo8wK
  sPjX2o0pMaYlJqrDOn43
  lUIbqMqEC+iBwh81V8i8
  MMqlmidGR87l+d3WNnB/
  DdRTWZvHgc5lgX8hX/rd
  uczqEkP8WUllNIFvW9B0
  0KYPB2u37ggX7e7CG7Os
  EG4TsbyzQy0SBVuNxEIa
  7LbyWqSGS7HtYo+geebD
  LbCHCaiFf0y/f8OHVVa2
  MxINTcMqKbANtmg2JtTQ
  TLkO43vwJSbptA3D8bg7
  EjwHZgE+0WpqJYDZ+r1X
  DX7IKQVVsRHMZXSWHvAM
  noMHo5Eg8taVFSYlFbRk
  yBwqJVPURF2vB56cXGNq
  PHi9MZ+A68v1rOrUSBVu
  fTNv1c4qi+ez+zq53Yct
  FhZo3tW8NFx8c/ui/I/a
  mZdrz4eTxjunO2riw80t
  Wf9mkGFSVSiyNpSyaING
  FI7IXIeN4wPd9GAp0naT
  D8Ui/Pr5rH/6tf/2Mr7s
  vz39ZEkb7URmXkVlGvCP
  v2bvv0SahsQsSH4U2XRA
  r8RglE4xndF56qhQiAZV
  sP9ycpB29vD4RVTKOgv2
  oikmWRRuJBHQiOk0SI8O
  94+P8sPRznqXzf6vkbTS
  g3PHuGXo/EZcKFmhMsvB
  cj6RpWaWej/MucgYm+HS
  LXxgFBeFe4ZcpGWdoWae
  zRaQxqhPpYPVGv17quSN
  lSRzRZ89czsd2sc4dPPB
  I7bQkP8iMVPfssTcwiyF
  Z+fv+/FVf3AVn56fXfW/
  X1mw8yaqWAz3xi7e8zZr
  Kuhn1FwcjUPWBxd8OxIA
  DSe2om2zQZAYFtya4hup
  Zqji2Fb6n49oKrFat0vz
  UiUAqxt7GE4PT+nEbT4f
  mvtg7m5WGvFIKfeh60BS
  z1o8d90dum7fCq8Ld60/
  2kPQTg==
state/checkouts/greeter-e7f09cfb5e/loud-1/work.git/objects/b0/7e9ffa9e492763a95a02438f0fde46897d6100: !!binary |-
  eAGdjjsOwjAQBal9iu1p
  /PdGQogD0FOv7TWJSOLI
  MfcnQuICvGI0zUgv1WWZ
  OmgdTr0xg4tonFbFFUQT
  i9cxO5/cQFa6GFhHb0MY
  KIuNGq8djLTKesVSclDe
  F9YY6KApaLNMSITkJWdB
  7z7WBvdp5TQzNbjMP73N
  NdE81r1fQYUB0RvtNJzl
  MZG+Bzv/kYpHbS+YVtha
  fTbed/EBT9hIyg==
state/checkouts/greeter-e7f09cfb5e/loud-1/work.git/objects/b2/8ee7ced1c5a987228bf305774c60e579320995: !!binary |-
  eAGdjjsOwjAQBal9iu1p
  /Mt6IyHEAeipN/aaRCRx
  5Jj7EyFxAV4xmmakF8uy
  TA2sDadWRSCmAWPniBIn
  j4PPXUhZhugQkxuYjDWU
  iXu1cZW1gdPeeDSitQSD
  mMVS4IMuk086EjMxakmK
  320sFe7TKnEWrnCZf3qb
  S+R5LHu7ggk9ETrbdXDW
  x1T8HmzyR6oepb5gWmGr
  5Vll39UHFldJvA==
state/checkouts/greeter-e7f09cfb5e/loud-1/work.git/objects/b4/cc8e5068667c33396afdfb3594693a598be80f: !!binary |-
  eAErKUpNVTAyNGYwNDAw
  MzFR0EvPLMlMz8svSmVQ
  yZ52dEFBgv6Ma5qKS3Re
  mt3Yu32WiQEQKOjlZOal
  JuekJhYxfLK9rZh8wYv7
  y4SO4KWfXPzTVllMgRoV
  5Oro4uuql5vCcKyg3uiY
  zkSrPw3f+HvX+uyYqxaX
  A1VUkJicnZieqpdVnJ/H
  oHTwrPCsoJtZkuWRk1/o
  XnPaM+fCYoiNxUXJDLks
  q/k+fHG5+UPmdNtruTv+
  AdYejBDZktTiEoakeY3G
  C8p5Pj+IqX377oC5Ulrr
  YnkAxdhYDA==
state/checkouts/greeter-e7f09cfb5e/loud-1/work.git/objects/cd/b6c5388dad46b4f57dfebc366d3ba81218f8a9: !!binary |-
  eAErKUpNVTAyNGYwNDAw
  MzFR0EvPLMlMz8svSmVQ
  yZ52dEFBgv6Ma5qKS3Re
  mt3Yu32WiQEQKOjlZOal
  JuekJhYxKJ+3yvhpMeNe
  QKlTgVHJxhpDCYcHUKOC
  XB1dfF31clMYjhXUGx3T
  mWj1p+Ebf+9anx1z1eJy
  oIoKEpOzE9NT9bKK8/MY
  lA6eFZ4VdDNLsjxy8gvd
  a0575lxYDLGxuCiZQfeu
  vkJlqWymRvd2A/XT6/z3
  bWXdCJEtSS0uYUia12i8
  oJzn84OY2rfvDpgrpbUu
  lgcA2zdVyQ==
state/checkouts/greeter-e7f09cfb5e/loud-1/work.git/objects/d4/561662ca4b6e07f78192899628a6c26754ec73: !!binary |-
  eAFtjTEOwjAMRZk5hTen
  okrF0qGIvRIDZ2gTK6pk
  xWAHleOTILEx//feX1lW
  OI/jIUi2AoXeBa6g9Hxt
  Su6hEsjMhz26Dk6Ag2kY
  khIV7BzuohyxuxybLEye
  JTn8zltOE2BVWrESvyJm
  iTQtZqQ14evPwq4xPeBM
  zNLD/+r91o4+4Q05Kg==
state/checkouts/greeter-e7f09cfb5e/loud-1/work.git/objects/de/50d378784e69cad1e31902425315c04ef4ca82: !!binary |-
  eAF1VNtS2zAQ7XO+YpsH
  LKexTVoKlEzaUgi9DCUM
  yUNnkoxHsdeOiCMZWQ6k
  wL9XknNhgL5Zezln9+yu
  J5mYQOv93sGboAFYZIwr
  L2YFnWQIjQC0kRWK8kmZ
  AUu5kAgJ27iiw7VRx0i1
  Sli8tLZDDYxRhlTukl23
  PRdxmaGPd7mQqoAOEIV3
  yoXOZzAf7VotaDTgq1rm
  CPeULx8N9IJKeIITcqGw
  XUtKHikm+FMXeSWbxS7c
  A3kOoLlfmB4e4GyFSuoj
  HgleKBjmNMUmGNJ4rLOG
  asoKP9wmXyGNpk0Yjsft
  EWcJEJPggkRVSg7E8Ov2
  bP6QaQjNYiLI1tIBFsM7
  cGA04o6rUSpmiTTThEYM
  kUAuRYSF1qzTAUdMrjFS
  DnzZmI/A1mUzZRkpIf0n
  38RZlbNCcVyy5UnMIAyZ
  n6L6VrJMMf7bDkrjv2on
  TlI4LhxV3jldx/sSb0om
  sfJvGhnSPEceNyETaRMK
  RG6FTAq/cpzpzeovedSs
  8JAv/POfF92T8+7xVXjV
  PT75YUQb1QM1z4Ms8tj3
  v7PTX0Ghm8TYozdpPO3r
  F1UYRFOMZqJURZBKRIXS
  2/s42Y8+tPDTbpCJMvZa
  wRRpHPibxfR0i9HUS/Ag
  OaT7h6P6epbVFK5RL0EH
  elZxo1Dvll9KkaNUy/5y
  PhFZQYz0rp8wHhMyw6Ud
  eF9JxlP79BmPsjLGgjgG
  zZtTpeuUhbcao7udhbjl
  moxY0p0dO9OheYx92x+8
  YvOV9l9SNXWNSsQOzEh4
  0TvthoNufxCe9C4G3T8D
  k2y9VKaLYWts4x1nM6ZU
  /xKqjdPtaOuzDb4fcYBK
  E8Noyqwy9DEsmDGFt0LO
  UIahYfqfT8uUYb4uV/er
  mQDM3ZjFsBfyVq+4wXOh
  2g9i92Z1I46+lG3oOlBf
  z/p4Htt1vd2uObw2PNb+
  AeM7p/4=
state/checkouts/greeter-e7f09cfb5e/loud-1/work.git/objects/e0/a82c27841e2c5b399699e83acfb441298c628a: !!binary |-
  eAErKUpNVTAzZzAxAAKF
  otTC0tTikmIGS4ad09X1
  JvRo7DogMK3Lz5D/87FY
  iJLigtTkYgZdhit+C5sO
  lSo80JumV1Kv0mE3+yEA
  vOsbZA==
state/checkouts/greeter-e7f09cfb5e/loud-1/work.git/objects/e2/ef2bfc8f6aaf7f34e32aeab3453de82ee09ad0: !!binary |-
  eAFljTELwjAQRp39Fbdd
  iqXFQYSKm4JgIODi3KZH
  LYSe3qXUn28iOLk+3ve+
  LnAH2/1u5XnSCJHeEY4g
  9JpHIfMU9qRa+aU3BWwA
  axVfD0IUsTC4sIQeS0B9
  8JzIYZ0rHKgKPBj8euM0
  NIBpm9PJ+KVx4p6aVpUk
  Lat02AaTnZS7nK11Jdzd
  zZ7+qu6a0QfBzTrX
state/checkouts/greeter-e7f09cfb5e/loud-1/work.git/objects/e7/544742efcf42b5c194c5fd6f68481c73cd92bb: !!binary |-
  eAGdjjsOwjAQBal9iu1p
  1n8jIcQB6Kk36zWJCHHk
  mPsTIXEBXjGaZqTH9fWa
  OhgTD72JgCF0UTijcSE7
  ZOsyJU+GB0uaddHB+IF9
  USs1WTpYdNoFLYgSdQhF
  TIq005bkMnIiShRQsqJ3
  H2uD27QIz0INzvNPr3Nl
  mse69QvoeEopWOMdHHGf
  4u/BLn+k6l7bE6YF1lYf
  TbZNfQCZXUkr
state/checkouts/greeter-e7f09cfb5e/loud-1/work.git/objects/e9/c1e8edbcd10fba35420e3f67ef4f099bb472aa: !!binary |-
  eAErKUpNVTA2ZDAxAAKF
  nPzSFAb9pGiemXOSnVf/
  PZsikHPll4C1wiEA81EO
  IA==
state/checkouts/greeter-e7f09cfb5e/loud-1/work.git/objects/ed/a5c00cc340b9da826b9697f742c0abf4f52f89: !!binary |-
  eAF1VNtS2zAQ7XO+YpsH
  LKexTVoKlEzaUgi9DCUM
  yUNnkoxHljeOiCMZWQ6k
  wL9XsnNhgL5Zezln9+yu
  o1RG0Hq/d/AmaADmKRfa
  i3lOoxShEYAx8lxTERUp
  8ERIhTDhGxc7XBtNjNKr
  hMVLazs0wMhSpGqX7Lrt
  uYyLFH28y6TSOXSAaLzT
  LnQ+g/1o12pBowFf9TJD
  uKdi+WihF1TBE5xQSI3t
  2qQQTHMpnrrIK9k8duEe
  yHMAw/3C9PAAZytUUh8J
  JkWuYZjRBJtgSeOxyRrq
  Kc/9cJt8hZRNmzAcj9sj
  wSdAbIILCnWhBBDLb9or
  84fcQBgWG0G2lg7wGN6B
  A6ORcFyDUjErpKkhtGLI
  CWRKMsyNZp0OODK6RqYd
  +LIxH0FZV5mpCqal8p98
  E2dVzgrFccmWZ2IHYcn8
  BPW3gqeai9/loAz+q3bi
  THLHhaPKO6freF/hTcEV
  Vv5NI0OaZSjiJqQyaUKO
  KEohJ7lfOc7MZvWXgjUr
  PBQL//znRffkvHt8FV51
  j09+WNFG9UDPsyBlHv/+
  d3b6K8hNkxh79CaJp33z
  ohoDNkU2k4XOg0QhalTe
  3sdon31o4afdIJVF7LWC
  KdI48DeL6ZkW2dSL9inb
  P4gOR/X1LKspXKNZgg70
  SsWtQr1bcalkhkov+8t5
  JNOcWOldf8JFTMgMl+XA
  +1pxkZRPnwuWFjHmxLFo
  3pxqU6fKvdUY3e0s5K0w
  ZKQk3dkpZzq0j7Ff9gev
  2Hxt/JdUT12rEikHZiW8
  6J12w0G3PwhPeheD7p+B
  TS69VCWLYWtcxjvOZkyJ
  +SVUG2faMdZnG3w/EgCV
  JpbRllllmGNYcGsKb6Wa
  oQpDy/Q/n5EpxWxdrunX
  MAHYu7GLUV7IW7PiFs+F
  aj9IuTerG3HMpWxD14Hm
  etbH89ium+127eG14bH2
  D8zRp/I=
state/checkouts/greeter-e7f09cfb5e/loud-1/work.git/objects/f1/9d57ed047cc8081e7ae35525d923d904e7bfe5: !!binary |-
  eAFVUktu2zAU7JqnGMCL
  xEClyPEnhnZBggLZpIu2
  qyCInsQniS1NqiRVwxfo
  AXrEnqRPlhGgG1HEm5k3
  M2BtfY3tdv0hyzIV+OfI
  MZWwftSqpsgl1sVmtdmt
  uCj4brXbtXy7vyP5rtv9
  RhfNnmhPu4IFbimmt0Da
  jLEEaW2S+cWqNZZjqQDH
  xxIvMTQ3rQ8HSvEm9n5M
  +ff4KtPAnYmJwwUyX8Pp
  PJ2sLfBlQiP1jC4wJ+M6
  pRYLfDJOy39UGe4xK8NE
  SeB/sMY4oD7B0UGSVJe9
  L/P5WuG6muyc5WRRua2W
  ucg8+9SLIpqeXMcixUmM
  oZE6kLymk0gJZ0AWHK6S
  /zYMHB5keoVJrsLf339Q
  oDcp5meLjxxN59Rnx1MJ
  F5Mf3yOLzVoQWtQl3GDJ
  OHjHM/e+aXhI5BpWqxxf
  BXDJeC4PnVQc/ysFwm5o
  MImsrL+dOZpbGm16b25q
  iCJMwpFijuvRzWH1Uq1z
  PCXxRjriyNaCpscgmAO5
  kexS/QP1BLsG
state/checkouts/greeter-e7f09cfb5e/loud-1/work.git/objects/f2/3ddb2163d04a0bf4908853a5f2444f66aa3894: !!binary |-
  eAErKUpNVTCzYDAxAAKF
  5IzU5OxihpcHX7zdc5F/
  l6kTn336e3/O2VuKVkEU
  FKUWlqYWlxQzWDLsnK6u
  N6FHY9cBgWldfob8n4/F
  AgA+Zx12
state/checkouts/greeter-e7f09cfb5e/loud-1/work.git/objects/info/alternates: |
  /fixture-root/greeter/.git/objects
state/checkouts/greeter-e7f09cfb5e/loud-1/work.git/objects/pack/: null
state/checkouts/greeter-e7f09cfb5e/loud-1/work.git/refs/heads/: null
state/checkouts/greeter-e7f09cfb5e/loud-1/work.git/refs/tags/: null
state/checkouts/greeter-e7f09cfb5e/loud-1/work.index: !!binary |-
  RElSQwAAAAIAAAAPazh5
  kyFqIhdrOHmTIWoiFwAA
  /gAAKuQuAACBpAAAAAAA
  AAAAAAAACiRrlsWgcGAv
  mNYpIaQs6TbYvbeaAAou
  Z2l0aWdub3JlAAAAAAAA
  AABrOHmXGOQTeWs4eZcY
  5BN5AAD+AAArKb4AAIGk
  AAAAAAAAAAAAAACv4u8r
  /I9qr3804yrqs0U96C7g
  mtAAGy5saW5lY2xlYXIv
  Y2hlY2tzL2xvdWQvMS5q
  cwAAAAAAAABrOHmXGRGm
  Zms4eZcZEaZmAAD+AAAr
  Kb8AAIGkAAAAAAAAAAAA
  AACm1FYWYspLbgf3gZKJ
  liimwmdU7HMAGy5saW5l
  Y2xlYXIvY2hlY2tzL2xv
  dWQvMi5qcwAAAAAAAABr
  OHmTIWoiF2s4eZMhaiIX
  AAD+AAAq5C8AAIGkAAAA
  AAAAAAAAAABHlYOflWPW
  I0oSqf+YXYeAksiTLqsA
  Gy5saW5lY2xlYXIvcmVx
  dWVzdHMvbG91ZC5tZAAA
  AAAAAABrOHmTIWoiF2s4
  eZMhaiIXAAD+AAAq5DAA
  AIGkAAAAAAAAAAAAAABA
  mOU1HPr8tYNiHskedmG8
  8IVVS8YAHC5saW5lY2xl
  YXIvcmVxdWVzdHMvc2hv
  dXQubWQAAAAAAABrOHmT
  IWoiF2s4eZMhaiIXAAD+
  AAAq5DQAAIGkAAAAAAAA
  AAAAAAAvJbT5BWpDClYm
  Jfk6owXlaVASUO0AHi5s
  aW5lY2xlYXIvcmVxdWVz
  dHMvd2hpc3Blci5tZAAA
  AABrOHmUNqqkdGs4eZQ2
  qqR0AAD+AAArJocAAIGk
  AAAAAAAAAAAAAAIp8Z1X
  7QR8yAgeeuNVJdkj2QTn
  v+UAGC5saW5lY2xlYXIv
  c3BlY3MvbG91ZC5tZAAA
  azh5kyFqIhdrOHmTIWoi
  FwAA/gAAKuQ1AACBpAAA
  AAAAAAAAAAAACsZwfzLG
  LJE6/ID2D42tTLidJl5s
  AAlSRUFETUUubWQAazh5
  njq4PB5rOHmeOrg8HgAA
  /gAAKyVzAACBpAAAAAAA
  AAAAAAAAqx0T7mhEWwL5
  hEmsgOYW2yXVUKhvAAxk
  b2NzL2xvdWQubWQAAAAA
  AABrOHmTIWoiF2s4eZMh
  aiIXAAD+AAAq5DYAAIGk
  AAAAAAAAAAAAAAAnIsHN
  E5pS2WoZd1mT6C3WQryc
  0KMADHBhY2thZ2UuanNv
  bgAAAAAAAGs4eZMhaiIX
  azh5kyFqIhcAAP4AACrk
  NwAAgaQAAAAAAAAAAAAA
  ACFA8xET91VK8q1zhv+G
  fqFQFEWpwgAUc3JjL2Zv
  cm1hdHMvcGxhaW4uanMA
  AAAAAABrOHmVCwk1a2s4
  eZULCTVrAAD+AAAq5JkA
  AIGkAAAAAAAAAAAAAAAv
  zlV2QP1mRIAKAfFyEyLM
  R1j+FSUAFHNyYy9mb3Jt
  YXRzL3Nob3V0LmpzAAAA
  AAAAazh5kyFvCuxrOHmT
  IW8K7AAA/gAAKuQ4AACB
  pAAAAAAAAAAAAAAA17mg
  mfr8ViMPwsXMMNVYQNjW
  uCDqAAxzcmMvZ3JlZXQu
  anMAAAAAAABrOHmVCwk1
  a2s4eZULCTVrAAD+AAAq
  5DkAAIGkAAAAAAAAAAAA
  AAB9jXSmIoGcSNNPnPZl
  0G+6WZrDuHgAD3NyYy9y
  ZWdpc3RyeS5qcwAAAGs4
  eZMhbwrsazh5kyFvCuwA
  AP4AACrkOgAAgaQAAAAA
  AAAAAAAAARlc6j+VmKVE
  5DXIhqLI8O04aJ/QzgAS
  dGVzdC9ncmVldC50ZXN0
  LmpzAAAAAAAAAABUUkVF
  AAABLgAxNSA0ChVexhda
  CRAUELVs9h3ltIiz/46U
  c3JjADQgMQot3S8geXUd
  aSiLtzAny65PvrUFsWZv
  cm1hdHMAMiAwCoDNd662
  YznSbvAI9NyEpFQ8tBOy
  ZG9jcwAxIDAKarKuhTn4
  2RE6jYnXnLO+fuYZmjl0
  ZXN0ADEgMApinoEzoHcM
  8+Bcfe3uwDciZoWjHy5s
  aW5lY2xlYXIANiAzCiPP
  Omj5OJjeUHVCcDJ0sXwx
  GEDgc3BlY3MAMSAwCi0A
  1E6hgsJ1IOAuli50fySI
  PpvhY2hlY2tzADIgMQrp
  wejtvNEPujVCDj9n708J
  m7RyqmxvdWQAMiAwCi9i
  WwyZnGNDq/3NZBBs1PoQ
  OyDCcmVxdWVzdHMAMyAw
  CjkAuZcnLpCMKLrAEJaK
  TjEP88Zdts0Jpch21kJq
  aCsBR0ulNnMIa7w=
state/checkouts/greeter-e7f09cfb5e/loud-1/work/.git/HEAD: |
  ref: refs/heads/main
state/checkouts/greeter-e7f09cfb5e/loud-1/work/.git/config: |
  [core]
  	repositoryformatversion = 0
  	filemode = true
  [user]
  	name = Lineclear
  	email = lineclear@localhost
state/checkouts/greeter-e7f09cfb5e/loud-1/work/.git/index: !!binary |-
  RElSQwAAAAIAAAAPAAAA
  AAAAAAAAAAAAAAAAAAAA
  AAAAAAAAAACBpAAAAAAA
  AAAAAAAAACRrlsWgcGAv
  mNYpIaQs6TbYvbeaAAou
  Z2l0aWdub3JlAAAAAAAA
  AAAAAAAAAAAAAAAAAAAA
  AAAAAAAAAAAAAAAAAIGk
  AAAAAAAAAAAAAAAA4u8r
  /I9qr3804yrqs0U96C7g
  mtAAGy5saW5lY2xlYXIv
  Y2hlY2tzL2xvdWQvMS5q
  cwAAAAAAAAAAAAAAAAAA
  AAAAAAAAAAAAAAAAAAAA
  AAAAAIGkAAAAAAAAAAAA
  AAAA1FYWYspLbgf3gZKJ
  liimwmdU7HMAGy5saW5l
  Y2xlYXIvY2hlY2tzL2xv
  dWQvMi5qcwAAAAAAAAAA
  AAAAAAAAAAAAAAAAAAAA
  AAAAAAAAAAAAAIGkAAAA
  AAAAAAAAAAAAlYOflWPW
  I0oSqf+YXYeAksiTLqsA
  Gy5saW5lY2xlYXIvcmVx
  dWVzdHMvbG91ZC5tZAAA
  AAAAAAAAAAAAAAAAAAAA
  AAAAAAAAAAAAAAAAAAAA
  AIGkAAAAAAAAAAAAAAAA
  mOU1HPr8tYNiHskedmG8
  8IVVS8YAHC5saW5lY2xl
  YXIvcmVxdWVzdHMvc2hv
  dXQubWQAAAAAAAAAAAAA
  AAAAAAAAAAAAAAAAAAAA
  AAAAAAAAAIGkAAAAAAAA
  AAAAAAAAJbT5BWpDClYm
  Jfk6owXlaVASUO0AHi5s
  aW5lY2xlYXIvcmVxdWVz
  dHMvd2hpc3Blci5tZAAA
  AAAAAAAAAAAAAAAAAAAA
  AAAAAAAAAAAAAAAAAIGk
  AAAAAAAAAAAAAAAA8Z1X
  7QR8yAgeeuNVJdkj2QTn
  v+UAGC5saW5lY2xlYXIv
  c3BlY3MvbG91ZC5tZAAA
  AAAAAAAAAAAAAAAAAAAA
  AAAAAAAAAAAAAACBpAAA
  AAAAAAAAAAAAAMZwfzLG
  LJE6/ID2D42tTLidJl5s
  AAlSRUFETUUubWQAAAAA
  AAAAAAAAAAAAAAAAAAAA
  AAAAAAAAAACBpAAAAAAA
  AAAAAAAAAB0T7mhEWwL5
  hEmsgOYW2yXVUKhvAAxk
  b2NzL2xvdWQubWQAAAAA
  AAAAAAAAAAAAAAAAAAAA
  AAAAAAAAAAAAAAAAAIGk
  AAAAAAAAAAAAAAAAIsHN
  E5pS2WoZd1mT6C3WQryc
  0KMADHBhY2thZ2UuanNv
  bgAAAAAAAAAAAAAAAAAA
  AAAAAAAAAAAAAAAAAAAA
  AAAAgaQAAAAAAAAAAAAA
  AABA8xET91VK8q1zhv+G
  fqFQFEWpwgAUc3JjL2Zv
  cm1hdHMvcGxhaW4uanMA
  AAAAAAAAAAAAAAAAAAAA
  AAAAAAAAAAAAAAAAAAAA
  AIGkAAAAAAAAAAAAAAAA
  zlV2QP1mRIAKAfFyEyLM
  R1j+FSUAFHNyYy9mb3Jt
  YXRzL3Nob3V0LmpzAAAA
  AAAAAAAAAAAAAAAAAAAA
  AAAAAAAAAAAAAAAAAACB
  pAAAAAAAAAAAAAAAALmg
  mfr8ViMPwsXMMNVYQNjW
  uCDqAAxzcmMvZ3JlZXQu
  anMAAAAAAAAAAAAAAAAA
  AAAAAAAAAAAAAAAAAAAA
  AAAAAIGkAAAAAAAAAAAA
  AAAAjXSmIoGcSNNPnPZl
  0G+6WZrDuHgAD3NyYy9y
  ZWdpc3RyeS5qcwAAAAAA
  AAAAAAAAAAAAAAAAAAAA
  AAAAAAAAAAAAgaQAAAAA
  AAAAAAAAAABc6j+VmKVE
  5DXIhqLI8O04aJ/QzgAS
  dGVzdC9ncmVldC50ZXN0
  LmpzAAAAAAAAAABUUkVF
  AAABLgAxNSA0ChVexhda
  CRAUELVs9h3ltIiz/46U
  c3JjADQgMQot3S8geXUd
  aSiLtzAny65PvrUFsWZv
  cm1hdHMAMiAwCoDNd662
  YznSbvAI9NyEpFQ8tBOy
  ZG9jcwAxIDAKarKuhTn4
  2RE6jYnXnLO+fuYZmjl0
  ZXN0ADEgMApinoEzoHcM
  8+Bcfe3uwDciZoWjHy5s
  aW5lY2xlYXIANiAzCiPP
  Omj5OJjeUHVCcDJ0sXwx
  GEDgc3BlY3MAMSAwCi0A
  1E6hgsJ1IOAuli50fySI
  PpvhY2hlY2tzADIgMQrp
  wejtvNEPujVCDj9n708J
  m7RyqmxvdWQAMiAwCi9i
  WwyZnGNDq/3NZBBs1PoQ
  OyDCcmVxdWVzdHMAMyAw
  CjkAuZcnLpCMKLrAEJaK
  TjEP88Zd7cfPXH6Y7jFv
  3b4lR4gE8WzmlkY=
state/checkouts/greeter-e7f09cfb5e/loud-1/work/.git/info/exclude: |-
  node_modules/
  __pycache__/
  .pytest_cache/
  .mypy_cache/
  .ruff_cache/
  .phpunit.cache/
  .phpunit.result.cache
  .eslintcache
  .DS_Store
state/checkouts/greeter-e7f09cfb5e/loud-1/work/.git/objects/info/alternates: |
  /fixture-root/state/checkouts/greeter-e7f09cfb5e/loud-1/work.git/objects
state/checkouts/greeter-e7f09cfb5e/loud-1/work/.git/refs/heads/main: |
  a1de44ab2d6a2787cb06d93ac4166e66c13f8ff8
state/checkouts/greeter-e7f09cfb5e/loud-1/work/.git/refs/tags/: null
state/checkouts/greeter-e7f09cfb5e/loud-1/work/.gitignore: |
  .env
  out/
state/checkouts/greeter-e7f09cfb5e/loud-1/work/.lineclear/checks/loud/1.js: |
  const text = require(process.cwd() + '/src/greet')('world', 'shout');
  console.log('greeting: ' + text);
  require('node:assert').equal(text, 'HELLO, WORLD');
  console.log('OK');
state/checkouts/greeter-e7f09cfb5e/loud-1/work/.lineclear/checks/loud/2.js: |
  const text = require(process.cwd() + '/src/greet')('world');
  console.log('greeting: ' + text);
  require('node:assert').equal(text, 'Hello, world');
  console.log('OK');
state/checkouts/greeter-e7f09cfb5e/loud-1/work/.lineclear/requests/loud.md: |
  ---
  title: A loud greeting
  votes: 3
  version: 4.2
  ---
  Capitals, please.
state/checkouts/greeter-e7f09cfb5e/loud-1/work/.lineclear/requests/shout.md: |
  # Shout the greeting

  Please add a format that is all capitals.
state/checkouts/greeter-e7f09cfb5e/loud-1/work/.lineclear/requests/whisper.md: |
  # Whisper the greeting

  Small letters, please.
state/checkouts/greeter-e7f09cfb5e/loud-1/work/.lineclear/specs/loud.md: |
  ---
  request: loud
  base: 3041461e00e7166fe287afe23f84d0c8aa8a60ed
  blast_radius: additive
  files:
    new: [src/formats/shout.js]
    register: [src/registry.js]
  ---
  # Shout the greeting

  ## Findings
  - A format is looked up by name: `formats[format]` (`src/greet.js:5`).
  - Nothing changes letter case today: `grep -rn 'toUpperCase' src/` → 0 hits.

  ## Design
  One new format, registered beside the plain one.

  ## Acceptance
  1. The format shout gives the greeting in capitals.
  2. The default greeting is as it was. (unchanged)
  3. It reads well aloud. (manual)
state/checkouts/greeter-e7f09cfb5e/loud-1/work/README.md: |
  # Greeter
state/checkouts/greeter-e7f09cfb5e/loud-1/work/docs/loud.md: |
  # Shouting

  Pass the format `shout` to get the greeting in capitals. The default greeting stays as it was.

  ## Example

  ```js
  greet('world', 'shout'); // HELLO, WORLD
  ```
state/checkouts/greeter-e7f09cfb5e/loud-1/work/package.json: |
  { "name": "greeter", "private": true }
state/checkouts/greeter-e7f09cfb5e/loud-1/work/src/formats/plain.js: |
  module.exports = (text) => text;
state/checkouts/greeter-e7f09cfb5e/loud-1/work/src/formats/shout.js: |
  module.exports = (text) => text.toUpperCase();
state/checkouts/greeter-e7f09cfb5e/loud-1/work/src/greet.js: |
  const formats = require('./registry');

  module.exports = function greet(name, format = 'plain') {
    if (!formats[format]) throw new Error('Unknown format: ' + format);
    return formats[format]('Hello, ' + name);
  };
state/checkouts/greeter-e7f09cfb5e/loud-1/work/src/registry.js: |
  const plain = require('./formats/plain');
  const shout = require('./formats/shout');

  module.exports = {
    plain,
    shout,
  };
state/checkouts/greeter-e7f09cfb5e/loud-1/work/test/greet.test.js: |
  const assert = require('node:assert');
  const { test } = require('node:test');
  const greet = require('../src/greet');

  test('greets by name', () => assert.equal(greet('world'), 'Hello, world'));
  test('refuses an unknown format', () => assert.throws(() => greet('world', 'other')));
