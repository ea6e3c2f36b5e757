"""Three cases, in each form of query file that people save."""

import json

CASES = [(5, 4, 3), (2, 2, 1), (50, 40, 1200)]
BARE = "5 4 3\n2 2 1\n50 40 1200\n"
CSV = "rows,cols,mines\n5,4,3\n2,2,1\n50,40,1200\n"
JSONL = "".join(json.dumps({"rows": r, "cols": c, "mines": m}) + "\n" for r, c, m in CASES)

FORMS = {
    "bare": BARE,
    "contest": "3\n" + BARE,
    "contest from a sheet": "3,,\n" + BARE.replace(" ", ","),
    "padded": "  3 \n\t5  4\t3  \n2\t\t2\t\t1\n 50 , 40 , 1200\n",
    "comments": "# 9 9 9\n3 # cases\n5 4 3 # it's \"easy\n#2 2 2\n2 2 1\n50 40 1200\n# end\n",
    "web page": "3\u00a0\n5\u00a04\u00a03\n\u00a02 \u00a02\u202f1\u00a0# two\n50 40 1\u00a0200\u202f\n",
    "web page with a header": "m\u00a0r\u00a0c\n3\u00a05\u00a04\n1 2 2\n1200\u00a0\u00a050\u00a040\n",
    "csv": CSV,
    "tsv": CSV.replace(",", "\t"),
    "semicolons": CSV.replace(",", ";"),
    "spaces": CSV.replace(",", "   "),
    "header unlike its rows": "R, C, M\n" + BARE,
    "sep line": "sep=|\n" + CSV.replace(",", "|"),
    "title": "Cases for Tuesday,,\n2026\nrows and mines\n,,\n" + CSV,
    "title like a case": "5 5 x\n" + CSV,
    "title in quotes": '"Cases, all"\n' + CSV,
    "empty cells": ',,,\n,rows,cols,mines,\n,5,4,3,\n"","",""\n,2,2,1\n ; ;\n,50,40,1200,,,\n',
    "other columns": 'Note,M,id,Width,HEIGHT\n"a, ""b""",3,1,4,5\nno #2,1,,2,2\n5" tall,1200,x,40,50\n',
    "line break in a cell": 'r,c,"a\nnote",m\n5,4,"one\n9,9,x,9\n\n# two",3\n2,2,,1\n50,40,"",1200\n',
    "row numbers": "#,rows,columns,mines\n1,5,4,3\n2,2,2,1\n3,50,40,1200\n",
    "comment in csv": "id,r,c,m\n# see 9, 9\n# a, b, c, d\na,5,4,3 # small\nb,2,2,1\nc,50,40,1200\n",
    "ids with #": 'id,r,c,m\n# 1,5,4,3\n#2,2,2,1\n#,50,40,1200\n',
    "ids with # and a break": 'id,note,r,c,m\n# 1,"a\nb",5,4,3\n#2,,2,2,1\n#,,50,40,1200\n',
    "disabled row": "rows,cols,mines,note\n# 3,3,1,x\n5,4,3,\n2,2,1,\n50,40,1200,\n",
    "a width of its own": "width,Rows,c,cols,mines\n9,5,9,4,3\n,2,,2,1\nx,50,x,40,1200\n",
    "a click and a puzzle of its own": "r,c,m,click,puzzle\n5,4,3,7,easy-1\n2,2,1,0.25,c\n50,40,1200,12:30,3\n",
    "total": "id,r,c,m\na,5,4,3\nb,2,2,1\nA Total,7,6,4\nc,50,40,1200\nsubtotal,50,40,1200\nSum:,57,46,1204\n",
    "total in jsonl": JSONL + '{"id":"Total","r":57,"c":46,"m":1204}\n',
    "commas before brackets": JSONL.replace("}", ', "x": [1,],}'),
    "year as title": "2024\n" + CSV,
    "disabled rows": "# rows cols mines\nr,c,m # sizes\n#9,9,9\n##9,9,9\n#a, b, and c\n" + CSV[16:],
    "count above a header": "3\n" + CSV,
    "header with # and a break": 'Game #,"my\nnote",r,c,m\n1,9,5,4,3\n2,9,2,2,1\n3,9,50,40,1200\n',
    "quoted": '"rows","cols","mines"\n"5","4","3"\n "2" , "2" , "1"\n"50","40","1,200"\n',
    "decimals": "5.0 4.00 3.000\n2.000 2.000 1.000\n5e1 40. 1.2E+03\n",
    "decimal commas": "r;c;m\n5,0;4,0;3,0\n2;2;1\n50;40;1 200\n",
    "joined files": "\ufeffr,c,m\n5,4,3\n\ufeffm,r,c\n1,2,2\n1200,50,40\n",
    "jsonl": JSONL,
    "loose jsonl": '# c\n {"M":3.0,"Height":"5","width":4,"id":123456789012345678901234567890}\n'
                   '{"r":2,"c":2,"m":1,"x":{"rows":9},"\U0001F4A3":"\u00e9"}\n{"r":50,"c":40,"m":12e2}\n',
}
