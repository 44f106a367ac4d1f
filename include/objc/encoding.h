/* Type encodings: the strings that @encode makes and that describe methods and ivars. */

#ifndef OBJC_ENCODING_H
#define OBJC_ENCODING_H

#include "types.h"

/* Types */
#define _C_ID '@'
#define _C_CLASS '#'
#define _C_SEL ':'
#define _C_BOOL 'B'
#define _C_CHR 'c'
#define _C_UCHR 'C'
#define _C_SHT 's'
#define _C_USHT 'S'
#define _C_INT 'i'
#define _C_UINT 'I'
#define _C_LNG 'l'
#define _C_ULNG 'L'
#define _C_LNG_LNG 'q'
#define _C_ULNG_LNG 'Q'
#define _C_INT128 't'
#define _C_UINT128 'T'
#define _C_FLT 'f'
#define _C_DBL 'd'
#define _C_LNG_DBL 'D'
#define _C_VOID 'v'
#define _C_UNDEF '?'
#define _C_CHARPTR '*'
#define _C_ATOM '%'

/* Types made of other types */
#define _C_PTR '^'
#define _C_BFLD 'b'
#define _C_COMPLEX 'j'
#define _C_ATOMIC 'A'
#define _C_VECTOR '!'
#define _C_ARY_B '['
#define _C_ARY_E ']'
#define _C_STRUCT_B '{'
#define _C_STRUCT_E '}'
#define _C_UNION_B '('
#define _C_UNION_E ')'

/* Qualifiers, each with the bits that objc_get_type_qualifiers reports for it */
#define _C_CONST 'r'
#define _F_CONST 0x01
#define _C_IN 'n'
#define _F_IN 0x01
#define _C_OUT 'o'
#define _F_OUT 0x02
#define _C_INOUT 'N'
#define _F_INOUT 0x03
#define _C_BYCOPY 'O'
#define _F_BYCOPY 0x04
#define _C_BYREF 'R'
#define _F_BYREF 0x08
#define _C_ONEWAY 'V'
#define _F_ONEWAY 0x10
#define _C_GCINVISIBLE '|'
#define _F_GCINVISIBLE 0x20

/* Old compilers put this before the offset of an argument that is passed in a register. */
#define _C_GNUREGISTER '+'

/* The state of a walk over a struct's members. objc_layout_structure fills it in. */
struct objc_struct_layout {
    const char *original_type;
    const char *type;
    const char *prev_type;
    unsigned int record_size;
    unsigned int record_align;
};

#include "api/encoding.h"

#endif
