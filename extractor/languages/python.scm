(comment) @comment
(module . (expression_statement . (string) @docstring .))
(module (comment) . (expression_statement . (string) @docstring .))
((expression_statement (assignment left: (identifier)))
 . (expression_statement . (string) @docstring .))
(function_definition body: (block . (expression_statement . (string) @docstring .)))
(class_definition body: (block . (expression_statement . (string) @docstring .)))
(string_content) @string
[(import_statement) (import_from_statement)] @import
(decorator) @decoration

; Parts
(parameters (_) @parameter)
(parameters (identifier) @parameter.name)
(typed_parameter (identifier) @parameter.name)
(default_parameter name: (_) @parameter.name value: (_) @parameter.default)
(typed_default_parameter
  name: (_) @parameter.name type: (_) value: (_) @parameter.default)
(list_splat_pattern "*" @parameter.rest (identifier) @parameter.name)
(dictionary_splat_pattern "**" @parameter.rest (identifier) @parameter.name)
(decorator (_) @wrapper)
[(function_definition) (lambda)] @closure
(lambda_parameters) @bound
(yield) @yielded
(return_statement (_) @returned)
(return_statement [(list) (list_comprehension) (set) (set_comprehension)] @returned.list)
(return_statement [(dictionary) (dictionary_comprehension)] @returned.mapping)
(return_statement [(true) (false) (not_operator) (comparison_operator ["is" "is not"])] @returned.boolean)
(return_statement [(tuple (_) @item) (expression_list (_) @item)] @returned.tuple)
(argument_list) @arguments
(raise_statement . (_) @raised)

; Defaults
(assignment left: [(identifier) @key (attribute attribute: (_) @key)] right: (_) @assigned)
(assignment left: (identifier) @_name right: (boolean_operator left: (identifier) @key "or" right: (_) @fallback)
  (#eq? @_name @key))
(if_statement
  condition: [(comparison_operator . (identifier) @_name ["is" "=="] [(none) (integer)])
              (not_operator (identifier) @_name)]
  consequence: (block . (expression_statement (assignment left: (identifier) @key right: (_) @fallback)))
  (#eq? @_name @key))
(call
  function: (attribute attribute: (_) @_call) arguments: (argument_list . (string) @key . (_) @option .)
  (#any-of? @_call "get" "pop" "setdefault" "getenv"))

; Definitions
(function_definition
  name: (identifier) @name parameters: (parameters) @parameters return_type: (_)? @returns) @function
(class_definition name: (identifier) @name superclasses: (_)? @bases) @class
(assignment left: (identifier) @name type: (_)? @returns right: (_)? @value) @variable
(assignment left: (pattern_list (identifier) @name)) @variable
(assignment
  left: (attribute object: (identifier) @_self attribute: (identifier) @name) right: (_)? @value
  (#any-of? @_self "self" "cls")) @field
