(comment) @comment
(string_content) @string
(preproc_include) @import

; Definitions
(function_definition declarator: (_) @declarator) @function
(declaration declarator: (_) @declarator) @variable
(field_declaration declarator: (_) @declarator) @variable
(type_definition declarator: (_) @declarator) @type
(struct_specifier name: (_) @name body: (_)) @class
(union_specifier name: (_) @name body: (_)) @class
(enum_specifier name: (_) @name body: (_)) @class
(enumerator name: (_) @name value: (_)? @value) @variable
(preproc_def name: (_) @name value: (_)? @value) @macro
(preproc_function_def name: (_) @name parameters: (_) @parameters) @macro
