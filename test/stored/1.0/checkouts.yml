state/checkouts/greeter-e7f09cfb5e/loud-1/work.git/HEAD: |
  ref: refs/heads/master
state/checkouts/greeter-e7f09cfb5e/loud-1/work.git/config: |
  [core]
  	repositoryformatversion = 0
  	filemode = true
  	bare = true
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
state/checkouts/greeter-e7f09cfb5e/loud-1/work.git/objects/0d/36c7554b7011177a82b65677754e5f94a63ac9: !!binary |-
  eAErKUpNVTAzZzAxAAKF
  otTC0tTikmIGS4ad09X1
  JvRo7DogMK3Lz5D/87FY
  iJLigtTkYgYTnhwGYQlh
  r4n7E2oXir2LdHDw0gAA
  ni4YwQ==
state/checkouts/greeter-e7f09cfb5e/loud-1/work.git/objects/13/39ac958d427efe71d675c923753663c9f3e957: !!binary |-
  eAErKUpNVTAyNGYwNDAw
  MzFR0EvPLMlMz8svSmVQ
  yZ52dEFBgv6Ma5qKS3Re
  mt3Yu32WiQEQKOjlZOal
  JuekJhYx6C0K59s29Vha
  yaP1S/a6ie3WdV92DmpU
  kKuji6+rXm4Kw7GCeqNj
  OhOt/jR84+9d67Njrlpc
  DlRRQWJydmJ6ql5WcX4e
  g9LBs8Kzgm5mSZZHTn6h
  e81pz5wLiyE2FhclM8x4
  8pqzsNHBa/9FC9PWC8c4
  NfpdaiCyJanFJQxJ8xqN
  F5TzfH4QU/v23QFzpbTW
  xfIAt4xX8Q==
state/checkouts/greeter-e7f09cfb5e/loud-1/work.git/objects/1a/f2c276f6b8719db47caff3993b5fd337263e67: !!binary |-
  eAErKUpNVTAyNGYwNDAw
  MzFR0EvPLMlMz8svSmVQ
  yZ52dEFBgv6Ma5qKS3Re
  mt3Yu32WiQEQKOjlZOal
  JuekJhYx8JodD/UuEBSv
  atoWVl7qFz9lmdVJqFFB
  ro4uvq56uSkMxwrqjY7p
  TLT60/CNv3etz465anE5
  UEUFicnZiempelnF+XkM
  SgfPCs8KupklWR45+YXu
  Nac9cy4shthYXJTMkMuy
  mu/DF5ebP2ROt72Wu+Mf
  YO3BCJEtSS0uYUia12i8
  oJzn84OY2rfvDpgrpbUu
  lgcAlEVWFA==
state/checkouts/greeter-e7f09cfb5e/loud-1/work.git/objects/2a/63f9493d73038dd11b1913b800e07624eab713: !!binary |-
  eAErKUpNVTAyMWEwNDAw
  MzFR0EvPLMlMz8svSmVQ
  yZ52dEFBgv6Ma5qKS3Re
  mt3Yu32WiQEQKOjlZOal
  JuekJhYx6C0K59s29Vha
  yaP1S/a6ie3WdV92DmpU
  kKuji6+rXm4Kw7GCeqNj
  OhOt/jR84+9d67Njrlpc
  DsSklPzkYoasTetaLX/c
  FLTq7bw+Z/O+umeSsyyh
  ZhQkJmcnpqfqZRXn5zEo
  HTwrPCvoZpZkeeTkF7rX
  nPbMubAYYkxxUTLDDovz
  ry2e9C1uvxXCvPHoxO66
  RQZuENmS1OIShqR5jcYL
  ynk+P4ipffvugLlSWuti
  eQC6Vmbz
state/checkouts/greeter-e7f09cfb5e/loud-1/work.git/objects/2e/a2570eb695c66674e2afa4bd4616bb2d47a6ce: !!binary |-
  eAErKUpNVTA0MGAwMQAC
  heSM1OTsYoaXB1+83XOR
  f5epE599+nt/ztlbilZB
  FBSlFpamFpcUM1gy7Jyu
  rjehR2PXAYFpXX6G/J+P
  xUKUFBekJhczmPDkMAhL
  CHtN3J9Qu1DsXaSDg5cG
  AIrkJxw=
state/checkouts/greeter-e7f09cfb5e/loud-1/work.git/objects/34/0c6c001318134a91bf607da116ee5940404a28: !!binary |-
  eAErKUpNVTA2ZTA0MDAz
  MVHIyS9N0ctNYfCwantb
  pL9DdenB+g+b2h7+U+Qr
  Xw4ANG4Q5w==
state/checkouts/greeter-e7f09cfb5e/loud-1/work.git/objects/48/3a86ed722fb825a5c17ff0b286e1fe210e77a7: !!binary |-
  eAFVUsFu1DAU5OyvGGkP
  7UpNGppNu+RWgZC4wAE4
  VRV5sV8Sg9cJtsNqf4AP
  4BP5El42q0qcbOvNzJsZ
  uXVji6oqX2VZpgL/nDmm
  Gm6cjWopco07vec97Qx1
  u+6he9NWutB7Q3pXtve6
  LCpTlA+FNgJ3FNO3QMbO
  sQYZY5P9xaqzjmOtAM/H
  Gk8x6NtuDAdK8TYO45zy
  7/FZpoF7GxOHC2R9htN5
  uljb4POCRhoYfWBO1vdK
  bTZ4b72Re1QZHrEqw0ZJ
  MP5gg3lCe4KngyRpLnuf
  1vO5wXWz2DnLyaK6ara5
  yHwc0yCK0AP5nkWKkxiD
  ljqQRkMnkRLOhCx4XKXx
  6zRxeCvTKyxyDf7+/oMC
  g00xP1t8x9H2Xn3yvJRw
  MXnzEllstoIwoi7hJkfW
  Y/S8ch+15imR16xe5/gi
  gEvGc3nopeL4XykQtqbJ
  JnKy/m7lGO5odumluaUh
  irAJR4o5rme/hjVbVeb4
  kMQbmYgjOwdaPoNgDuRn
  clv1D+gCu/c=
state/checkouts/greeter-e7f09cfb5e/loud-1/work.git/objects/4a/cfcf0ce5ffb3e53faf65ee2245845332d91b67: !!binary |-
  eAErKUpNVTAyMWEwNDAw
  MzFR0EvPLMlMz8svSmVQ
  yZ52dEFBgv6Ma5qKS3Re
  mt3Yu32WiQEQKOjlZOal
  JuekJhYx6C0K59s29Vha
  yaP1S/a6ie3WdV92DmpU
  kKuji6+rXm4Kw7GCeqNj
  OhOt/jR84+9d67Njrlpc
  DsSklPzkYoasTetaLX/c
  FLTq7bw+Z/O+umeSsyyh
  ZhQkJmcnpqfqZRXn5zEo
  HTwrPCvoZpZkeeTkF7rX
  nPbMubAYYkxxUTKD7l19
  hcpS2UyN7u0G6qfX+e/b
  yroRIluSWlzCkDSv0XhB
  Oc/nBzG1b98dMFdKa10s
  DwBJCWSb
state/checkouts/greeter-e7f09cfb5e/loud-1/work.git/objects/50/5dc52474aacd3efc9f09085caf3decd0c48831: !!binary |-
  eAErKUpNVTAyNGYwNDAw
  MzFR0EvPLMlMz8svSmVQ
  yZ52dEFBgv6Ma5qKS3Re
  mt3Yu32WiQEQKOjlZOal
  JuekJhYx8JodD/UuEBSv
  atoWVl7qFz9lmdVJqFFB
  ro4uvq56uSkMxwrqjY7p
  TLT60/CNv3etz465anE5
  UEUFicnZiempelnF+XkM
  SgfPCs8KupklWR45+YXu
  Nac9cy4shthYXJTMoHtX
  X6GyVDZTo3u7gfrpdf77
  trJuhMiWpBaXMCTNazRe
  UM7z+UFM7dt3B8yV0loX
  ywMAVy5U+w==
state/checkouts/greeter-e7f09cfb5e/loud-1/work.git/objects/56/56245f31c18e825d42b23998d01ff29a5b8ea3: !!binary |-
  eAGdT0FuwzAM29mv0L1A
  6saW7QDFsN133AcUWWoC
  OHGRuP9vOmB7wHgiCBIk
  uS7L3KAP+NY2EfDEympZ
  UHV0gk5JA4r0vcfk0bk+
  D5cxRHOnTdYjyEkS+Uzq
  NeowIltOmdi7MbCzmK2L
  lnM29GhT3eBrXoWL0AbX
  8ks/SmUqU93bO1zikGJE
  DBZO9oDhn4FN/hE1n1Dq
  I8PtONbm9WbM9ySw34Vh
  3qH76z+/pP388nZL7swT
  mLVXKw==
state/checkouts/greeter-e7f09cfb5e/loud-1/work.git/objects/5c/6b11d97d02ac9ad77b87c247eced76371d61b5: !!binary |-
  eAFLyslPUjA1YdDX4srN
  TynNSdVLrSjILyopVrBV
  0ChJrSjRVLC1UwAx9Ery
  QwsKUoucE4tTNTStubi0
  9LkAa4ITBA==
state/checkouts/greeter-e7f09cfb5e/loud-1/work.git/objects/6a/b2ae8539f8d9113a8d89d79cb3be7ee6199a39: !!binary |-
  eAErKUpNVTA2ZTA0MDAz
  MVHIyS9N0ctNYZAVfpfh
  Es30s8VzTcMzsduqVwNW
  5AMAIjkPjA==
state/checkouts/greeter-e7f09cfb5e/loud-1/work.git/objects/98/e4eb097181404abfd1383585d0c609288f447c: !!binary |-
  eAErKUpNVTA0sGQwMQAC
  hbT8otzEkmKGhrPl67Yl
  W17K+8Dx5U7LkhCbLcKb
  DA0MzExMFNKBOkr0sooZ
  di6Y+etPmDL/oaNnDK5G
  ONy4tkPhFVRNUWp6ZnFJ
  USVIWcSlKRdWSZ0tWjeN
  8cqp72k2UmsqSgH4QTJM
state/checkouts/greeter-e7f09cfb5e/loud-1/work.git/objects/a4/4a7ec956e21844c0e6ee10368762c6a025498a: !!binary |-
  eAErKUpNVTA3YjA0MDAz
  MVEoyEnMzNPLKmZw+Cwo
  /D3U69Pa4rb/bXULA0Rc
  Vx6CqinOyC8tAamJyRa8
  Wcu0Ztb16vZD7m/elpnL
  Jm4FAIcEH4M=
state/checkouts/greeter-e7f09cfb5e/loud-1/work.git/objects/a7/ad036be64693fbc849f8c8540e9c88dc3e4795: !!binary |-
  eAGdjkEOwiAQRV1zCvZu
  pgUEEmM8gHvX05nBNmJp
  KN5fYuIFfKu/eS+fyuu1
  ND2O/tCqiHbgmNxovUUk
  NpIoJogQHGEyLMRANgQz
  qA2rrF2kIAEtY7LJpzg5
  AgqMZM10ItNjYDwQs8J3
  m0vVt2UVyoJVn/NvXnMh
  zHPZ20UPPgbvXUcfoaPo
  e7DJH6q6l/rUy6q3Wh5V
  9l19AILQSnc=
state/checkouts/greeter-e7f09cfb5e/loud-1/work.git/objects/b1/1f8529a79344548fe870f6277a180686362de0: !!binary |-
  eAErKUpNVTAyNGYwNDAw
  MzFR0EvPLMlMz8svSmVQ
  yZ52dEFBgv6Ma5qKS3Re
  mt3Yu32WiQEQKOjlZOal
  JuekJhYx6C0K59s29Vha
  yaP1S/a6ie3WdV92DmpU
  kKuji6+rXm4Kw7GCeqNj
  OhOt/jR84+9d67Njrlpc
  DlRRQWJydmJ6ql5WcX4e
  g9LBs8Kzgm5mSZZHTn6h
  e81pz5wLiyE2FhclM+yw
  OP/a4knf4vZbIcwbj07s
  rltk4AaRLUktLmFImtdo
  vKCc5/ODmNq37w6YK6W1
  LpYHAO8QWUQ=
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
state/checkouts/greeter-e7f09cfb5e/loud-1/work.git/objects/b6/b369f1466c0dd425d19aa0984e5e02ddc5dc96: !!binary |-
  eAGdjkEOwiAQAD3zCu5e
  KLCFJsb4AO+el2XXNral
  ofh/GxM/4JzmMslQWZap
  aWvDqVVm7ZGExBCDSHIM
  TlB6YLbWQ/TgnM1Dl/qg
  Nqy8HiFFjugzipcgQwIy
  FDOSd6knZyAbFwzlrPDd
  xlL1fVqZZsaqL/NPb3Mh
  nMeyt6vuwhBDAOiNPpsD
  Rd/Bxn+k6lHqS0+r3mp5
  Vt539QGcB0p4
state/checkouts/greeter-e7f09cfb5e/loud-1/work.git/objects/b8/38cfeb38e48ea387da5403b1c5918b7ea23046: !!binary |-
  eAErKUpNVTA0sGQwMQAC
  hbT8otzEkmKGJV51J8Me
  SbgcePZOwKw96dgCVc8u
  QwMDMxMThXSgjhK9rGKG
  nQtm/voTpsx/6OgZg6sR
  Djeu7VB4BVVTlJqeWVxS
  VAlS1luyTKlxjsdl/znf
  Ui/k74qcdXhHBQCUcDGf
state/checkouts/greeter-e7f09cfb5e/loud-1/work.git/objects/bc/179068c6f6170676da30b327bf0468039fdd3c: !!binary |-
  eAGdjjEOwjAMRZlziuws
  aVPXqYQQB2BndmyHVrRN
  lYb7UyFxAd70l/f1OC/L
  VG3b4qkWVSsuiYrzAq3H
  EELXD9ByBI3UUIqEqQGI
  XsxGRddD5KCBOqHUJUxD
  BHYchLjzsWfv4LhCxyKG
  3nXMxd6nVXlWKvYy/+Zt
  zkzzmPd6tQ0OAREA0J7d
  geFvYNU/VPPI5WWn1W4l
  P4vuu/kAgrdKfA==
state/checkouts/greeter-e7f09cfb5e/loud-1/work.git/objects/c4/6775b2d016ce8a6e8e0c2248dfb3646be749c7: !!binary |-
  eAErKUpNVTAyMWEwNDAw
  MzFR0EvPLMlMz8svSmVQ
  yZ52dEFBgv6Ma5qKS3Re
  mt3Yu32WiQEQKOjlZOal
  JuekJhYx6C0K59s29Vha
  yaP1S/a6ie3WdV92DmpU
  kKuji6+rXm4Kw7GCeqNj
  OhOt/jR84+9d67Njrlpc
  DsSklPzkYoasTetaLX/c
  FLTq7bw+Z/O+umeSsyyh
  ZhQkJmcnpqfqZRXn5zEo
  HTwrPCvoZpZkeeTkF7rX
  nPbMubAYYkxxUTLDjCev
  OQsbHbz2X7Qwbb1wjFOj
  36UGIluSWlzCkDSv0XhB
  Oc/nBzG1b98dMFdKa10s
  DwCC0mWg
state/checkouts/greeter-e7f09cfb5e/loud-1/work.git/objects/ca/2a5188bf4953471e6495b97814131987554596: !!binary |-
  eAGdjkEOwiAQAD3zCu5e
  KFtYSIzxAd49L8tiG9ti
  KP5fY+IHnNNcJhmu6zp3
  bS0eehPRAxXLFn3xKeAQ
  cxqRqRSIEZIrGQCtB/Go
  ntRk+4QcJNCYqYwFS0yO
  DYdMPELyDMZlA2g4Z0Wv
  PtWmr/MmvAg1fVp+elkq
  0zLVvZ/1gDEgOudAH80H
  xd/BLn+k6lbbQ8+bfrZ6
  b7Lv6g0p10n8
state/checkouts/greeter-e7f09cfb5e/loud-1/work.git/objects/d0/fded03d523788846952cb5eba1afba7f155b3d: !!binary |-
  eAErKUpNVTAyNGYwNDAw
  MzFR0EvPLMlMz8svSmVQ
  yZ52dEFBgv6Ma5qKS3Re
  mt3Yu32WiQEQKOjlZOal
  JuekJhYx6C0K59s29Vha
  yaP1S/a6ie3WdV92DmpU
  kKuji6+rXm4Kw7GCeqNj
  OhOt/jR84+9d67Njrlpc
  DlRRQWJydmJ6ql5WcX4e
  g9LBs8Kzgm5mSZZHTn6h
  e81pz5wLiyE2FhclM+je
  1VeoLJXN1OjebqB+ep3/
  vq2sGyGyJanFJQxJ8xqN
  F5TzfH4QU/v23QFzpbTW
  xfIAfcNW7A==
state/checkouts/greeter-e7f09cfb5e/loud-1/work.git/objects/e9/c1e8edbcd10fba35420e3f67ef4f099bb472aa: !!binary |-
  eAErKUpNVTA2ZDAxAAKF
  nPzSFAb9pGiemXOSnVf/
  PZsikHPll4C1wiEA81EO
  IA==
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
  RElSQwAAAAIAAAAPazcj
  AQjkENNrNyMBCOQQ0wAA
  /gAAJ0dJAACBpAAAAAAA
  AAAAAAAACiRrlsWgcGAv
  mNYpIaQs6TbYvbeaAAou
  Z2l0aWdub3JlAAAAAAAA
  AABrNyMFFzIti2s3IwUX
  Mi2LAAD+AAAnR+oAAIGk
  AAAAAAAAAAAAAACv4u8r
  /I9qr3804yrqs0U96C7g
  mtAAGy5saW5lY2xlYXIv
  Y2hlY2tzL2xvdWQvMS5q
  cwAAAAAAAABrNyMFF282
  i2s3IwUXbzaLAAD+AAAn
  R+sAAIGkAAAAAAAAAAAA
  AACm1FYWYspLbgf3gZKJ
  liimwmdU7HMAGy5saW5l
  Y2xlYXIvY2hlY2tzL2xv
  dWQvMi5qcwAAAAAAAABr
  NyMBCUh/TWs3IwEJSH9N
  AAD+AAAnR0wAAIGkAAAA
  AAAAAAAAAABHlYOflWPW
  I0oSqf+YXYeAksiTLqsA
  Gy5saW5lY2xlYXIvcmVx
  dWVzdHMvbG91ZC5tZAAA
  AAAAAABrNyMBCUpRh2s3
  IwEJSlGHAAD+AAAnR00A
  AIGkAAAAAAAAAAAAAABA
  mOU1HPr8tYNiHskedmG8
  8IVVS8YAHC5saW5lY2xl
  YXIvcmVxdWVzdHMvc2hv
  dXQubWQAAAAAAABrNyMB
  CUpRh2s3IwEJSlGHAAD+
  AAAnR04AAIGkAAAAAAAA
  AAAAAAAvJbT5BWpDClYm
  Jfk6owXlaVASUO0AHi5s
  aW5lY2xlYXIvcmVxdWVz
  dHMvd2hpc3Blci5tZAAA
  AABrNyMDBFxmJ2s3IwME
  XGYnAAD+AAAnR50AAIGk
  AAAAAAAAAAAAAAIpSDqG
  7XIvuCWlwX/wsobh/iEO
  d6cAGC5saW5lY2xlYXIv
  c3BlY3MvbG91ZC5tZAAA
  azcjAQlKUYdrNyMBCUpR
  hwAA/gAAJ0dPAACBpAAA
  AAAAAAAAAAAACsZwfzLG
  LJE6/ID2D42tTLidJl5s
  AAlSRUFETUUubWQAazcj
  CyhctpxrNyMLKFy2nAAA
  /gAAJ0h4AACBpAAAAAAA
  AAAAAAAAqx0T7mhEWwL5
  hEmsgOYW2yXVUKhvAAxk
  b2NzL2xvdWQubWQAAAAA
  AABrNyMBCUpRh2s3IwEJ
  SlGHAAD+AAAnR1AAAIGk
  AAAAAAAAAAAAAAAnIsHN
  E5pS2WoZd1mT6C3WQryc
  0KMADHBhY2thZ2UuanNv
  bgAAAAAAAGs3IwEJTz0U
  azcjAQlPPRQAAP4AACdH
  UwAAgaQAAAAAAAAAAAAA
  ACFA8xET91VK8q1zhv+G
  fqFQFEWpwgAUc3JjL2Zv
  cm1hdHMvcGxhaW4uanMA
  AAAAAABrNyMDFgEAM2s3
  IwMWAQAzAAD+AAAnR40A
  AIGkAAAAAAAAAAAAAAAv
  zlV2QP1mRIAKAfFyEyLM
  R1j+FSUAFHNyYy9mb3Jt
  YXRzL3Nob3V0LmpzAAAA
  AAAAazcjAQlPPRRrNyMB
  CU89FAAA/gAAJ0dUAACB
  pAAAAAAAAAAAAAAA17mg
  mfr8ViMPwsXMMNVYQNjW
  uCDqAAxzcmMvZ3JlZXQu
  anMAAAAAAABrNyMDFgEA
  M2s3IwMWAQAzAAD+AAAn
  R1UAAIGkAAAAAAAAAAAA
  AAB9jXSmIoGcSNNPnPZl
  0G+6WZrDuHgAD3NyYy9y
  ZWdpc3RyeS5qcwAAAGs3
  IwEJTz0UazcjAQlPPRQA
  AP4AACdHVwAAgaQAAAAA
  AAAAAAAAARlc6j+VmKVE
  5DXIhqLI8O04aJ/QzgAS
  dGVzdC9ncmVldC50ZXN0
  LmpzAAAAAAAAAABUUkVF
  AAABLgAxNSA0CkrPzwzl
  /7PlP69l7iJFhFMy2Rtn
  c3JjADQgMQot3S8geXUd
  aSiLtzAny65PvrUFsWZv
  cm1hdHMAMiAwCoDNd662
  YznSbvAI9NyEpFQ8tBOy
  ZG9jcwAxIDAKarKuhTn4
  2RE6jYnXnLO+fuYZmjl0
  ZXN0ADEgMApinoEzoHcM
  8+Bcfe3uwDciZoWjHy5s
  aW5lY2xlYXIANiAzCi6i
  Vw62lcZmdOKvpL1GFrst
  R6bOc3BlY3MAMSAwCjQM
  bAATGBNKkb9gfaEW7llA
  QEooY2hlY2tzADIgMQrp
  wejtvNEPujVCDj9n708J
  m7RyqmxvdWQAMiAwCi9i
  WwyZnGNDq/3NZBBs1PoQ
  OyDCcmVxdWVzdHMAMyAw
  CjkAuZcnLpCMKLrAEJaK
  TjEP88ZdHriT7R1UhfdH
  I1Q6WY7i8acpQkc=
state/checkouts/greeter-e7f09cfb5e/loud-1/work/.git/HEAD: |
  ref: refs/heads/main
state/checkouts/greeter-e7f09cfb5e/loud-1/work/.git/config: |
  [core]
  	repositoryformatversion = 0
  	filemode = true
  	bare = false
  	logallrefupdates = true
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
  AAAAAAAAAAAAAAAASDqG
  7XIvuCWlwX/wsobh/iEO
  d6cAGC5saW5lY2xlYXIv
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
  AAABLgAxNSA0CkrPzwzl
  /7PlP69l7iJFhFMy2Rtn
  c3JjADQgMQot3S8geXUd
  aSiLtzAny65PvrUFsWZv
  cm1hdHMAMiAwCoDNd662
  YznSbvAI9NyEpFQ8tBOy
  ZG9jcwAxIDAKarKuhTn4
  2RE6jYnXnLO+fuYZmjl0
  ZXN0ADEgMApinoEzoHcM
  8+Bcfe3uwDciZoWjHy5s
  aW5lY2xlYXIANiAzCi6i
  Vw62lcZmdOKvpL1GFrst
  R6bOc3BlY3MAMSAwCjQM
  bAATGBNKkb9gfaEW7llA
  QEooY2hlY2tzADIgMQrp
  wejtvNEPujVCDj9n708J
  m7RyqmxvdWQAMiAwCi9i
  WwyZnGNDq/3NZBBs1PoQ
  OyDCcmVxdWVzdHMAMyAw
  CjkAuZcnLpCMKLrAEJaK
  TjEP88ZdHmfgav60qztZ
  kDqyGBNAiQlY/hQ=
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
state/checkouts/greeter-e7f09cfb5e/loud-1/work/.git/logs/HEAD: |
  0000000000000000000000000000000000000000 5656245f31c18e825d42b23998d01ff29a5b8ea3 Lineclear <lineclear@localhost> 1798775563 +0000
state/checkouts/greeter-e7f09cfb5e/loud-1/work/.git/logs/refs/heads/main: |
  0000000000000000000000000000000000000000 5656245f31c18e825d42b23998d01ff29a5b8ea3 Lineclear <lineclear@localhost> 1798775563 +0000
state/checkouts/greeter-e7f09cfb5e/loud-1/work/.git/objects/info/alternates: |
  /fixture-root/state/checkouts/greeter-e7f09cfb5e/loud-1/work.git/objects
state/checkouts/greeter-e7f09cfb5e/loud-1/work/.git/objects/pack/: null
state/checkouts/greeter-e7f09cfb5e/loud-1/work/.git/refs/heads/main: |
  5656245f31c18e825d42b23998d01ff29a5b8ea3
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
  base: 2c8e8a4daf4f7f9b5c0c8dac43b6c305d0370cdd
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
